#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/color/color_lanes.hpp"

namespace scanfill {

// The colours of a picture, gathered into the cubes of one level of the octree.
struct Histogram {
    struct Bin {
        Lanes mean;
        Color corner;  // the least colour of its cube
        std::uint32_t count;
    };

    int depth = 8;          // the bits of each channel that tell bins apart: at 8 a bin is one colour
    std::vector<Bin> bins;  // those with pixels, in order of first use
};

// The depth is 8 for up to 4096 colours, and never under 6. `rgb` has three bytes a pixel.
Histogram histogram_of(std::span<const std::uint8_t> rgb);

}  // namespace scanfill
