#include "daemon/app/screen.hpp"

namespace scanfill {

Screen::Screen(std::shared_ptr<Output> output)
    : output_(std::move(output)), chain_(*output_), stage_(output_->info().size), no_damage_(output_->info().size) {}

void Screen::advance(Snapshot& latest, Crew& crew, FrameStats& stats) {
    const Swapchain::Time now = std::chrono::steady_clock::now();
    chain_.update(now);
    note_shown();
    if (!chain_.ready(now)) return;
    submit(latest, now, crew, stats);
    note_shown();
}

void Screen::note_shown() {
    if (chain_.settled()) shown_ = staged_;
}

void Screen::submit(Snapshot& latest, Swapchain::Time now, Crew& crew, FrameStats& stats) {
    const Damage& changed = staged_ < latest.serial ? stage_.show(latest.scene.fork()) : no_damage_;
    staged_ = latest.serial;
    chain_.submit(changed, now, [&](const Damage& damage, const Surface& surface) {
        stage_.draw(damage, surface, crew);
        ++stats.frames;
        stats.pixels_written += static_cast<std::uint64_t>(damage.pixel_count());
        stats.last_time = std::chrono::steady_clock::now() - now;
        stats.longest_time = std::max(stats.longest_time, stats.last_time);
        stats.total_time += stats.last_time;
    });
}

std::optional<Swapchain::Time> Screen::next_wake(const Snapshot& latest) const {
    return chain_.next_wake(staged_ < latest.serial);
}

}  // namespace scanfill
