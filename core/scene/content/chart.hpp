#pragma once

#include "core/content/plot.hpp"
#include "core/scene/content.hpp"

namespace scanfill {

inline constexpr std::size_t max_chart_values = 100'000;

Result<ContentPointer> make_chart(const Node& node, const ContentPointer& previous, const Surroundings& surroundings);

// Gives a chart with no values those of `earlier`, which may be null, and drops the oldest beyond its capacity.
// Other nodes stay as they are.
void fit_chart(Node& node, const Node* earlier);

}  // namespace scanfill

namespace scanfill::attr {

inline constexpr std::array<std::string_view, 3> chart_kinds{"line", "area", "bar"};

inline constexpr auto chart_kind = keyword_attribute("kind", ChartKind::line, chart_kinds, "How the values are shown.");
inline constexpr Key<std::span<const double>> values{
    {.name = "values", .type = ValueType::series, .help = "What is plotted, oldest first.", .limit = max_chart_values}};
inline constexpr auto capacity =
    number_attribute("capacity", 300, {1, max_chart_values}, "How many of the newest values are kept.");
inline constexpr auto min = number_attribute("min", 0, any_number, "The value at the bottom of the box.")
                                .by_default("the lowest value, but at most 0 for bars and areas");
inline constexpr auto max = number_attribute("max", 0, any_number, "The value at the top of the box.")
                                .by_default("the highest value, but at least 0 for bars and areas");

constexpr Attribute with_fallback(const Attribute& key, decltype(Attribute::fallback) fallback) {
    Attribute row = key;
    row.fallback = fallback;
    row.variant_of = &key;
    return row;
}

inline constexpr auto chart_stroke_width = with_fallback(stroke_width, 2.0);
inline constexpr auto chart_join = with_fallback(join, Keyword{static_cast<std::uint8_t>(Join::round)});

}  // namespace scanfill::attr
