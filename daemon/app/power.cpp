#include "daemon/app/power.hpp"

namespace scanfill {

Power::Power(EventLoop& loop, std::chrono::microseconds idle_time, std::function<void(bool)> on_change)
    : idle_time_(idle_time), on_change_(std::move(on_change)), timer_(loop, [this] { decide(switched_on_, true); }) {
    restart_idle_time();
}

void Power::allow(bool allowed) {
    if (allowed == allowed_) return;
    // Either way it passes through being switched off, so that `decide` sees the change.
    switched_on_ = switched_on_ && allowed_;
    if (!allowed) switch_to(false);
    allowed_ = allowed;
    if (allowed) switch_to(true);
}

void Power::decide(bool switched_on, bool idle) {
    const bool was_lit = lit();
    switched_on_ = switched_on;
    idle_ = idle;
    if (lit() && idle_time_.count() > 0) timer_.start(idle_time_);
    if (lit() != was_lit) on_change_(lit());
}

}  // namespace scanfill
