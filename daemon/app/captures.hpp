// Replies that read the screen. `shown` is the buffer on show, or null if no screen is lit.
#pragma once

#include <cstdint>
#include <vector>

#include "core/color/surface.hpp"
#include "core/geometry/box.hpp"
#include "core/protocol/reply.hpp"

namespace scanfill {

struct Capture {
    Size size;
    std::vector<std::uint8_t> rgb;
};

// On the render thread, which alone knows that the buffer is not being drawn.
Reply pixel_reply(const Surface* shown, Point at);
Result<Capture> capture(const Surface* shown);

// On a worker: it takes tens of milliseconds.
Reply screenshot_reply(const Capture& picture);

}  // namespace scanfill
