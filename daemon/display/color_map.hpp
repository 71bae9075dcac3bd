#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/color/color.hpp"

namespace scanfill {

// A palette as both DRM and fbdev take it.
struct ColorMap {
    static constexpr std::size_t size = 256;

    ColorMap() = default;
    // The rest is black.
    explicit ColorMap(std::span<const Color> colors) {
        for (std::size_t i = 0; i < colors.size(); ++i) {
            red[i] = colors[i].red * 257;
            green[i] = colors[i].green * 257;
            blue[i] = colors[i].blue * 257;
        }
    }

    friend bool operator==(const ColorMap&, const ColorMap&) = default;

    std::vector<Color> colors() const {
        const auto level = [](std::uint16_t value) { return static_cast<std::uint8_t>(value >> 8U); };
        std::vector<Color> all(size);
        for (std::size_t i = 0; i < size; ++i) all[i] = {level(red[i]), level(green[i]), level(blue[i])};
        return all;
    }

    std::array<std::uint16_t, size> red{};
    std::array<std::uint16_t, size> green{};
    std::array<std::uint16_t, size> blue{};
};

}  // namespace scanfill
