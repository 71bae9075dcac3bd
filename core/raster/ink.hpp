#pragma once

#include <algorithm>
#include <cstdint>

#include "core/color/color.hpp"

namespace scanfill {

// Fractions are 15-bit fixed point, which every instruction set multiplies and rounds in one step.
inline constexpr std::int16_t full_fraction = 32767;
// Colour values carry this many bits below the 8 that reach the screen.
inline constexpr int ink_fraction_bits = 7;

// Of a number from 0 to 1.
constexpr std::int16_t fraction_of(double share) {
    return static_cast<std::int16_t>((static_cast<int>(2 * share * full_fraction) + 1) / 2);
}

// A premultiplied colour at the precision of composing.
struct Ink {
    std::int16_t red = 0;
    std::int16_t green = 0;
    std::int16_t blue = 0;
    std::int16_t alpha = 0;

    friend constexpr bool operator==(Ink, Ink) = default;

    static constexpr Ink from(Color color, double opacity = 1) {
        const double alpha = color.alpha / 255.0 * opacity;
        const auto value = [&](int channel) {
            return static_cast<std::int16_t>((static_cast<int>((channel << (ink_fraction_bits + 1)) * alpha) + 1) / 2);
        };
        return {value(color.red), value(color.green), value(color.blue), fraction_of(alpha)};
    }

    constexpr Ink faded(std::int16_t fraction) const {
        if (fraction == full_fraction) return *this;
        const auto part = [fraction](int value) {
            return static_cast<std::int16_t>((value * fraction + (1 << 14)) >> 15);
        };
        return {part(red), part(green), part(blue), part(alpha)};
    }
};

}  // namespace scanfill
