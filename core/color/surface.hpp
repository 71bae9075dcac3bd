#pragma once

#include <cstddef>
#include <cstdint>

#include "core/color/pixel_format.hpp"

namespace scanfill {

// How far the picture is turned clockwise on a panel: a quarter puts its top at the panel's right edge.
enum class Rotation : std::uint8_t { none, quarter, half, three_quarters };

constexpr int degrees_of(Rotation rotation) {
    return 90 * static_cast<int>(rotation);
}

constexpr bool is_sideways(Rotation rotation) {
    return rotation == Rotation::quarter || rotation == Rotation::three_quarters;
}

class ScreenPalette;

// Pixel memory that something else owns, such as a mapped dumb buffer. Drawing only ever writes to it.
struct Surface {
    std::byte* pixels = nullptr;
    int width = 0;  // of the panel, before any rotation
    int height = 0;
    std::size_t pitch = 0;  // bytes from one row to the next
    PixelFormat format = PixelFormat::xrgb8888;
    Rotation rotation = Rotation::none;
    const ScreenPalette* palette = nullptr;  // needed for c8
};

}  // namespace scanfill
