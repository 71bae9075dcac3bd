#pragma once

#include <cstddef>
#include <cstdint>

namespace scanfill {

// Named as DRM names them: channels from the high bits down, in a little-endian word.
enum class PixelFormat : std::uint8_t { xrgb8888 };

// Pixel memory that something else owns, such as a mapped dumb buffer. Drawing only ever writes to it.
struct Surface {
    std::byte* pixels = nullptr;
    int width = 0;
    int height = 0;
    std::size_t pitch = 0;  // bytes from one row to the next
    PixelFormat format = PixelFormat::xrgb8888;
};

}  // namespace scanfill
