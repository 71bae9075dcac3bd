#include "daemon/app/renderer.hpp"

#include <poll.h>
#include <pthread.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>

namespace scanfill {

Renderer::Renderer(OpenDisplay open, int threads)
    : thread_([this, open = std::move(open), threads] { run(open, threads); }) {}

Renderer::~Renderer() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wakeup_.raise();
    thread_.join();
}

std::optional<Snapshot> Renderer::show(Scene scene) {
    std::optional<Snapshot> other = Snapshot{std::move(scene), ++serial_};
    {
        const std::scoped_lock lock(mutex_);
        new_snapshot_.swap(other);
    }
    // The wake-up for an overtaken snapshot is still to come.
    if (!other) wakeup_.raise();
    return other;
}

void Renderer::when_shown(Visitor visit) {
    {
        const std::scoped_lock lock(mutex_);
        new_requests_.push_back({serial_, std::move(visit)});
    }
    wakeup_.raise();
}

DisplayStatus Renderer::display_status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

FrameStats Renderer::frame_stats() const {
    const std::scoped_lock lock(mutex_);
    return stats_;
}

void Renderer::run(const OpenDisplay& open, int threads) {
    pthread_setname_np(pthread_self(), "render");
    const std::shared_ptr<Display> display = open();
    Crew crew(threads);
    std::list<Screen> screens;
    match_outputs(*display, screens);
    Snapshot latest{.serial = 1};
    std::deque<Request> requests;
    FrameStats stats;

    while (take_mail(latest, requests)) {
        std::optional<Swapchain::Time> next_wake;
        for (Screen& screen : screens) {
            screen.advance(latest, crew, stats);
            if (const auto wake = screen.next_wake(latest)) next_wake = std::min(*wake, next_wake.value_or(*wake));
        }
        {
            const std::scoped_lock lock(mutex_);
            stats_ = stats;
        }
        const auto shows_first_request = [&](const Screen& screen) { return screen.has_shown(requests[0].serial); };
        for (; !requests.empty() && std::ranges::all_of(screens, shows_first_request); requests.pop_front()) {
            requests[0].visit(screens.empty() ? nullptr : screens.front().front());
        }
        if (wait(*display, next_wake)) {
            display->dispatch();
            match_outputs(*display, screens);
        }
    }
}

// False once it is time to stop.
bool Renderer::take_mail(Snapshot& latest, std::deque<Request>& requests) {
    std::optional<Snapshot> snapshot;
    {
        const std::scoped_lock lock(mutex_);
        if (stopping_) return false;
        snapshot.swap(new_snapshot_);
        std::ranges::move(new_requests_, std::back_inserter(requests));
        new_requests_.clear();
    }
    if (snapshot) latest = std::move(*snapshot);
    return true;
}

// Keeps one screen for each of the display's outputs.
void Renderer::match_outputs(const Display& display, std::list<Screen>& screens) {
    const std::span<const std::shared_ptr<Output>> outputs = display.outputs();
    screens.remove_if([&](const Screen& screen) { return std::ranges::count(outputs, screen.output()) == 0; });
    for (const std::shared_ptr<Output>& output : outputs) {
        if (std::ranges::count(screens, output, &Screen::output) > 0) continue;
        screens.emplace_back(output);
        const OutputInfo& info = output->info();
        spdlog::info("drawing on {} at {}x{}, {:.4g} Hz", info.name, info.size.width, info.size.height, info.refresh);
    }
    const std::scoped_lock lock(mutex_);
    status_.backend = display.backend();
    status_.outputs.clear();
    for (const Screen& screen : screens) status_.outputs.push_back(screen.output()->info());
}

// Sleeps until there is mail, or until the time given. True if the display has events.
bool Renderer::wait(const Display& display, std::optional<Swapchain::Time> until) const {
    timespec timeout{};
    if (until) {
        const Swapchain::Time now = std::chrono::steady_clock::now();
        const std::chrono::nanoseconds left = std::max(*until, now) - now;
        timeout.tv_sec = left / std::chrono::seconds(1);
        timeout.tv_nsec = (left % std::chrono::seconds(1)).count();
    }
    std::array<pollfd, 2> fds{{{.fd = wakeup_.fd(), .events = POLLIN}, {.fd = display.event_fd(), .events = POLLIN}}};
    ppoll(fds.data(), fds.size(), until ? &timeout : nullptr, nullptr);
    if (fds[0].revents != 0) wakeup_.clear();
    return fds[1].revents != 0;
}

}  // namespace scanfill
