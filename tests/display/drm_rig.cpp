#include "tests/display/drm_rig.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <algorithm>

#include "core/protocol/scene_file.hpp"
#include "core/raster/orientation.hpp"
#include "daemon/display/drm_display.hpp"

namespace scanfill::test {

DrmRig::Screen::Screen(std::shared_ptr<Output> shared)
    : output(std::move(shared)), stage(turned(output->info().size, output->info().rotation)) {}

DrmRig::DrmRig(Size size) {
    card.connectors = {fake_connector(10, "HDMI-A-1", {fake_mode(size)})};
}

void DrmRig::show(std::string scene) {
    scene_ = std::move(scene);
    ++serial_;
    run();
}

void DrmRig::move_box() {
    show(fmt::format("background #135\nrect {}.5 {} 9 7 id=box fill=gold", serial_ * 7 % 66, serial_ * 3 % 66));
}

void DrmRig::uevent() {
    display->rescan();
    run();
}

void DrmRig::run(std::chrono::milliseconds quiet) {
    if (!display) display = open_drm(settings, machine);
    const Display::Time end = machine.clock + quiet;
    for (std::optional<Display::Time> wake; (wake = step()) && *wake <= end;)
        machine.clock = std::max(machine.clock, *wake);
    machine.clock = end;
}

// One turn of a render loop. Returns when the next is due.
std::optional<Display::Time> DrmRig::step() {
    const Display::Time now = machine.clock;
    if (display->next_wake().value_or(Display::Time::max()) <= now) display->rescan();
    screens_.remove_if(
        [&](const Screen& screen) { return std::ranges::count(display->outputs(), screen.output) == 0; });
    for (const std::shared_ptr<Output>& output : display->outputs()) {
        if (std::ranges::count(screens_, output, &Screen::output) == 0) screens_.emplace_back(output);
    }
    std::vector<Display::Time> wakes;
    for (Screen& screen : screens_) {
        screen.chain.update(now);
        if (screen.chain.ready(now)) {
            screen.staged = serial_;
            screen.chain.submit(
                screen.stage.show(std::move(load_scene(scene_).value())), now,
                [&](const Damage& damage, const Surface& surface) { screen.stage.draw(damage, surface, crew_); });
        }
        if (const auto wake = screen.chain.next_wake(screen.staged < serial_)) wakes.push_back(*wake);
    }
    if (pollfd events{.fd = display->event_fd(), .events = POLLIN}; poll(&events, 1, 0) > 0) {
        display->dispatch();
        return now;
    }
    if (const auto wake = display->next_wake()) wakes.push_back(*wake);
    return wakes.empty() ? std::nullopt : std::optional(std::ranges::min(wakes));
}

std::vector<std::string> DrmRig::names() const {
    std::vector<std::string> names;
    for (const std::shared_ptr<Output>& output : display->outputs()) names.push_back(output->info().name);
    return names;
}

std::vector<std::byte> DrmRig::redraw(const OutputInfo& output, std::size_t pitch) {
    std::vector<std::byte> bytes(pitch * output.size.height, fake_padding);
    Stage stage(turned(output.size, output.rotation));
    stage.draw(stage.show(std::move(load_scene(scene_).value())),
               {bytes.data(), output.size.width, output.size.height, pitch, output.format, output.rotation}, crew_);
    return bytes;
}

bool DrmRig::shows_scene(const FakeCrtc& crtc, std::size_t output) {
    const OutputInfo& facts = info(output);
    return crtc.active && crtc.panel == redraw(facts, facts.size.width * layout_of(facts.format).bytes);
}

bool DrmRig::front_is_exact() {
    const Surface& front = *screens_.front().chain.front();
    const std::vector<std::byte> expected = redraw(info(), front.pitch);
    const std::size_t row = front.width * layout_of(front.format).bytes;
    for (std::size_t at = 0; at < expected.size(); ++at) {
        if (front.pixels[at] != (at % front.pitch < row ? expected[at] : fake_padding)) return false;
    }
    return true;
}

}  // namespace scanfill::test
