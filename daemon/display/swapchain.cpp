#include "daemon/display/swapchain.hpp"

#include "core/raster/orientation.hpp"

namespace scanfill {
namespace {

constexpr std::chrono::milliseconds busy_retry{4};

}  // namespace

Swapchain::Swapchain(Output& output) : output_(output), unshown_(turned(output.info().size, output.info().rotation)) {
    forget_contents();
}

void Swapchain::forget_contents() {
    unshown_ = Damage::whole(unshown_.screen());
    stale_.assign(output_.buffers().size(), unshown_);
    front_ = 0;
    resets_seen_ = output_.resets();
}

void Swapchain::update(Time now) {
    if (was_reset()) {
        forget_contents();
        flip_deadline_.reset();
        due_ = now;
    }
    if (!flip_deadline_ || (output_.flipping() && now < *flip_deadline_)) return;
    flip_deadline_.reset();
    front_ = back();
}

void Swapchain::submit(const Damage& changed, Time now, const Draw& draw) {
    for (Damage& stale : stale_) stale.add(changed);
    unshown_.add(changed);
    if (unshown_.empty()) return;

    if (Damage& stale = stale_[back()]; !stale.empty()) {
        draw(stale, output_.buffers()[back()]);
        stale.clear();
    }
    std::vector<PixelBox> clips = unshown_.boxes();
    for (PixelBox& clip : clips) clip = to_panel(clip, output_.info().size, output_.info().rotation);
    const Presented result = output_.present(back(), clips);
    busy_since_ = result == Presented::busy ? busy_since_.value_or(now) : std::optional<Time>();
    dark_ = result == Presented::failed || (busy_since_ && now - *busy_since_ >= patience);
    if (dark_) {
        due_ = now + patience;
    } else if (result == Presented::busy) {
        due_ = now + busy_retry;
    } else if (result == Presented::reset) {
        forget_contents();
    } else {
        unshown_.clear();
        pace(now);
        if (result == Presented::shown) {
            front_ = back();
        } else {
            flip_deadline_ = now + patience;
        }
    }
}

// Some drivers end a flip at once, so its event is no clock. A steady run keeps its beat, or it would drift
// against the real refresh by the time that each wake-up takes.
void Swapchain::pace(Time now) {
    const double refresh = output_.info().refresh;
    if (refresh <= 0) return;
    const auto period = std::chrono::duration_cast<Time::duration>(std::chrono::duration<double>(1 / refresh));
    due_ = (now - due_ < period / 2 ? due_ : now) + period;
}

std::optional<Swapchain::Time> Swapchain::next_wake(bool has_news) const {
    if (was_reset()) return Time();
    if (flip_deadline_) return flip_deadline_;
    if (has_news || !unshown_.empty()) return due_;
    return std::nullopt;
}

}  // namespace scanfill
