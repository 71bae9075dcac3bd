#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace scanfill {

// In the order of how much spare room lies before the text: none, half or all.
enum class Align : std::uint8_t { left, center, right };
enum class VerticalAlign : std::uint8_t { top, middle, bottom };
enum class Overflow : std::uint8_t { wrap, ellipsis, shrink, scroll, clip };

// In pixels. It lets a box whose height is the sum of some lines hold them all.
inline constexpr double fitting_slack = 0.01;

struct TabStop {
    double at = 0;
    Align align = Align::left;
};

// All that a layout depends on, besides its words. Lengths are in pixels.
struct TextStyle {
    std::string font;  // families, with commas between them; empty for the system's sans-serif
    double size = 24;
    int weight = 400;
    bool italic = false;
    double line_height = 0;      // times the size; 0 for what the fonts ask
    double width = 0;            // 0 for no bound
    double height = 0;           // likewise
    std::optional<Align> align;  // without it, each line stands at the side where its script starts
    VerticalAlign valign = VerticalAlign::top;
    Overflow overflow = Overflow::wrap;
    std::vector<TabStop> tabs;
    bool markup = false;
};

}  // namespace scanfill
