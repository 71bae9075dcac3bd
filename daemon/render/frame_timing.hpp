#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace scanfill {

struct FrameTimes {
    double best_ms = 0;
    double median_ms = 0;
};

// Calls `draw` that many times, at least once, and times each call by the wall.
template <class Draw>
FrameTimes time_frames(int frames, Draw&& draw) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times(std::max(frames, 1));
    for (double& ms : times) {
        const Clock::time_point start = Clock::now();
        draw();
        ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    }
    std::ranges::sort(times);
    return {times.front(), (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2};
}

}  // namespace scanfill
