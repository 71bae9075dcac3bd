// Pictures in few colours. `rgb` holds rows of three bytes a pixel, with no padding. All is thread-safe, and gives the
// same result on every run and every CPU.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/color/palette.hpp"

namespace scanfill {

// At most `most_colors` (2 to 256) entries. A picture with no more colours than that has them all, exactly.
// Takes milliseconds.
Palette choose_palette(std::span<const std::uint8_t> rgb, int most_colors);

// For each pixel, the index of the nearest entry.
std::vector<std::uint8_t> nearest_indices(std::span<const std::uint8_t> rgb, const Palette& palette);

// The same, with each pixel's error handed on to its neighbours (Floyd-Steinberg).
std::vector<std::uint8_t> dithered_indices(std::span<const std::uint8_t> rgb, int width, const Palette& palette);

}  // namespace scanfill
