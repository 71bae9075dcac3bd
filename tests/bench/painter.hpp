#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/color/surface.hpp"
#include "tests/bench/drawing.hpp"

namespace scanfill::bench {

// Another library, made ready to draw one drawing on one surface: its paths are built before the clock starts.
// The drawing and the surface's memory outlive it.
class Painter {
public:
    virtual ~Painter() = default;
    // Clears to the background and draws every mark. The pixels are complete when it returns.
    virtual void draw() = 0;
};

// One way to set a library up. A peer's time is that of its fastest mode.
struct Mode {
    std::string name;
    std::unique_ptr<Painter> painter;
    bool warms_up = false;  // its first frame compiles code and grows buffers, so that one is not timed
};

std::vector<Mode> cairo_modes(const Drawing& drawing, const Surface& target);
// Only in a build that found Blend2D.
std::vector<Mode> blend2d_modes(const Drawing& drawing, const Surface& target);

}  // namespace scanfill::bench
