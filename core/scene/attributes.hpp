#pragma once

#include <array>

#include "core/scene/attribute.hpp"

// One row for each attribute, positional values included. The command table says which verbs take it.
// No two rows have the same name, which lets `set` read a value before it knows the node.
namespace scanfill::attr {

inline constexpr Range any_number;
inline constexpr Range not_negative{.least = 0};
inline constexpr std::array<std::string_view, 2> fill_rules{"nonzero", "evenodd"};

inline constexpr auto id = name_attribute("id", "The node's name. Drawing with a name in use replaces that node.");
inline constexpr auto z =
    number_attribute("z", 0, any_number, "Higher covers lower; among equals, newer covers older.");
inline constexpr auto visible = toggle_attribute("visible", true, "Whether the node is drawn.");

inline constexpr auto x = number_attribute("x", 0, any_number, "Pixels from the left.");
inline constexpr auto y = number_attribute("y", 0, any_number, "Pixels from the top.");
inline constexpr auto w = number_attribute("w", 0, not_negative, "Width in pixels.");
inline constexpr auto h = number_attribute("h", 0, not_negative, "Height in pixels.");
inline constexpr auto r = number_attribute("r", 0, not_negative, "Radius in pixels.");
inline constexpr auto rx = number_attribute("rx", 0, not_negative, "Horizontal radius in pixels.");
inline constexpr auto ry = number_attribute("ry", 0, not_negative, "Vertical radius in pixels.");
inline constexpr auto points = points_attribute("points", "The corners as x,y pairs, with / between rings.");

inline constexpr auto fill = paint_attribute("fill", Color{255, 255, 255}, "The colour of the inside.");
inline constexpr auto rule =
    keyword_attribute("rule", FillRule::nonzero, fill_rules, "What is inside where rings overlap.");
inline constexpr auto antialias = toggle_attribute("antialias", true, "Whether edges are smoothed.");

inline constexpr auto background = paint_attribute("paint", Color{0, 0, 0}, "The colour behind every node.");

inline constexpr auto verb = name_attribute("verb", "The command to explain.");

}  // namespace scanfill::attr
