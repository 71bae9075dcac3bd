#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

#include "daemon/system/event_loop.hpp"

namespace scanfill {

// The time, and one alarm. For the loop's thread.
class Clock {
public:
    using Elapsed = std::chrono::duration<double>;
    using Wall = std::chrono::system_clock::time_point;

    virtual ~Clock() = default;

    virtual Elapsed elapsed() const = 0;
    virtual Wall wall() const = 0;
    // Rings at the first of the times, in place of any earlier alarm. One with a wall time also rings when the wall
    // clock is set.
    virtual void set_alarm(std::optional<Elapsed> elapsed, std::optional<Wall> wall) = 0;

    std::function<void()> on_alarm = [] {};
    std::function<void()> on_new_zone = [] {};
};

// Its elapsed time starts at 0.
std::unique_ptr<Clock> open_system_clock(EventLoop& loop);

}  // namespace scanfill
