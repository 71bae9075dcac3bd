#include "daemon/app/screen.hpp"

#include "core/raster/readback.hpp"

namespace scanfill {

Screen::Screen(std::shared_ptr<Output> output, Viewport viewport)
    : output_(std::move(output)), viewport_(std::move(viewport)), chain_(*output_), no_damage_(viewport_.size) {}

void Screen::set_viewport(const Viewport& viewport) {
    if (viewport == viewport_) return;
    viewport_ = viewport;
    start_afresh();
}

void Screen::set_power(bool on) {
    if (on == (power_ != Power::off)) return;
    power_ = on ? Power::waking : Power::off;
    if (on) return;
    output_->set_power(false);
    // A screen that cannot be blanked is wiped instead.
    start_afresh();
}

void Screen::start_afresh() {
    stage_.reset();
    staged_ = 0;
    shown_ = 0;
}

std::vector<std::uint8_t> Screen::read(PixelBox box, Snapshot& latest, Crew& crew) const {
    if (const Surface* const shown = front()) return read_rgb(*shown, box);
    Surface spare = output_->buffers().front();
    std::vector<std::byte> memory(spare.pitch * spare.height);
    spare.pixels = memory.data();
    Stage stage(viewport_);
    stage.draw(stage.show(latest.scene.fork()), spare, crew);
    return read_rgb(spare, box);
}

void Screen::advance(Snapshot& latest, Crew& crew, FrameStats& stats) {
    if (power_ == Power::off) return;
    const Swapchain::Time now = std::chrono::steady_clock::now();
    chain_.update(now);
    note_shown();
    if (!chain_.ready(now)) return;
    submit(latest, now, crew, stats);
    note_shown();
}

void Screen::note_shown() {
    if (!stage_ || !chain_.settled()) return;
    shown_ = staged_;
    if (std::exchange(power_, Power::on) == Power::waking) output_->set_power(true);
}

void Screen::submit(Snapshot& latest, Swapchain::Time now, Crew& crew, FrameStats& stats) {
    Stage& stage = stage_ ? *stage_ : stage_.emplace(viewport_);
    const Damage& changed = staged_ < latest.serial ? stage.show(latest.scene.fork()) : no_damage_;
    staged_ = latest.serial;
    chain_.submit(changed, now, [&](const Damage& damage, const Surface& surface) {
        stage.draw(damage, surface, crew);
        ++stats.frames;
        stats.pixels_written += static_cast<std::uint64_t>(damage.pixel_count());
        stats.last_time = std::chrono::steady_clock::now() - now;
        stats.longest_time = std::max(stats.longest_time, stats.last_time);
        stats.total_time += stats.last_time;
    });
}

std::optional<Swapchain::Time> Screen::next_wake(const Snapshot& latest) const {
    if (power_ == Power::off) return std::nullopt;
    return chain_.next_wake(staged_ < latest.serial);
}

}  // namespace scanfill
