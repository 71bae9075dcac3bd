#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace scanfill {

// Named as DRM names them: channels from the high bits down, in a little-endian word. The x bits are written as ones,
// so each format also serves its twin with alpha.
enum class PixelFormat : std::uint8_t {
    xrgb8888,
    xbgr8888,
    rgbx8888,
    bgrx8888,
    rgb888,
    bgr888,
    rgb565,
    bgr565,
    xrgb1555,
    xbgr1555,
    c8,  // an index into a palette
};

struct PixelLayout {
    struct Channel {
        int shift = 0;
        int bits = 0;

        friend constexpr bool operator==(Channel, Channel) = default;
    };

    PixelFormat format;
    std::string_view name;
    int bytes;
    Channel red;
    Channel green;
    Channel blue;
};

// In the order of the enum, which is from best to worst.
inline constexpr std::array pixel_layouts{
    PixelLayout{PixelFormat::xrgb8888, "xrgb8888", 4, {16, 8}, {8, 8}, {0, 8}},
    PixelLayout{PixelFormat::xbgr8888, "xbgr8888", 4, {0, 8}, {8, 8}, {16, 8}},
    PixelLayout{PixelFormat::rgbx8888, "rgbx8888", 4, {24, 8}, {16, 8}, {8, 8}},
    PixelLayout{PixelFormat::bgrx8888, "bgrx8888", 4, {8, 8}, {16, 8}, {24, 8}},
    PixelLayout{PixelFormat::rgb888, "rgb888", 3, {16, 8}, {8, 8}, {0, 8}},
    PixelLayout{PixelFormat::bgr888, "bgr888", 3, {0, 8}, {8, 8}, {16, 8}},
    PixelLayout{PixelFormat::rgb565, "rgb565", 2, {11, 5}, {5, 6}, {0, 5}},
    PixelLayout{PixelFormat::bgr565, "bgr565", 2, {0, 5}, {5, 6}, {11, 5}},
    PixelLayout{PixelFormat::xrgb1555, "xrgb1555", 2, {10, 5}, {5, 5}, {0, 5}},
    PixelLayout{PixelFormat::xbgr1555, "xbgr1555", 2, {0, 5}, {5, 5}, {10, 5}},
    PixelLayout{PixelFormat::c8, "c8", 1, {}, {}, {}},
};

constexpr const PixelLayout& layout_of(PixelFormat format) {
    return pixel_layouts[static_cast<std::size_t>(format)];
}

}  // namespace scanfill
