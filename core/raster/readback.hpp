#pragma once

#include <cstdint>
#include <vector>

#include "core/color/surface.hpp"
#include "core/geometry/box.hpp"

namespace scanfill {

// Rows from the top, three bytes a pixel. The box, like the result, is upright, and must lie on the surface.
// Slow on write-combined memory.
std::vector<std::uint8_t> read_rgb(const Surface& surface, PixelBox box);

}  // namespace scanfill
