#pragma once

#include <algorithm>
#include <chrono>
#include <climits>
#include <optional>

namespace scanfill {

// How long to wait for the daemon. With none, for ever.
using Patience = std::optional<std::chrono::milliseconds>;

class Deadline {
public:
    explicit Deadline(Patience patience) : patience_(patience) { restart(); }

    void restart() {
        if (patience_) end_ = Clock::now() + *patience_;
    }

    // As poll(2) takes it: -1 is for ever.
    int milliseconds_left() const {
        if (!patience_) return -1;
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(end_ - Clock::now());
        return static_cast<int>(std::clamp<std::chrono::milliseconds::rep>(left.count(), 0, INT_MAX));
    }

    bool passed() const { return milliseconds_left() == 0; }

private:
    using Clock = std::chrono::steady_clock;

    Patience patience_;
    Clock::time_point end_;
};

}  // namespace scanfill
