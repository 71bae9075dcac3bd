#pragma once

#include <cstdint>

namespace scanfill {

// sRGB values with straight (not premultiplied) alpha.
struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    friend constexpr bool operator==(Color, Color) = default;
};

}  // namespace scanfill
