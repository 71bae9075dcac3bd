#pragma once

#include <algorithm>
#include <cstdint>

#include "core/color/color.hpp"

namespace scanfill {

// Fractions are 15-bit fixed point, which every instruction set multiplies and rounds in one step.
inline constexpr std::int16_t full_fraction = 32767;
// Colour values carry this many bits below the 8 that reach the screen.
inline constexpr int ink_fraction_bits = 7;

// A premultiplied colour at the precision of composing.
struct Ink {
    std::int16_t red = 0;
    std::int16_t green = 0;
    std::int16_t blue = 0;
    std::int16_t alpha = 0;

    friend constexpr bool operator==(Ink, Ink) = default;

    static constexpr Ink from(Color color, double opacity = 1) {
        const double alpha = color.alpha / 255.0 * opacity;
        const auto rounded = [](double value) {
            return static_cast<std::int16_t>((static_cast<int>(2 * value) + 1) / 2);
        };
        const auto value = [&](int channel) { return rounded((channel << ink_fraction_bits) * alpha); };
        return {value(color.red), value(color.green), value(color.blue), rounded(alpha * full_fraction)};
    }
};

}  // namespace scanfill
