#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/color/color.hpp"

namespace scanfill {

struct NamedColor {
    std::string_view name;
    Color color;
};

// The colour names of CSS, in alphabetical order.
std::span<const NamedColor> named_colors();

// Reads a name, 3, 4, 6 or 8 hex digits after a #, or rgb(), rgba(), hsl() or hsla() with commas or spaces.
// Letter case does not matter, and components out of range are clamped, as in a browser.
std::optional<Color> parse_css_color(std::string_view text);

// #rrggbb, or #rrggbbaa if it is translucent.
std::string format_css_color(Color color);

}  // namespace scanfill
