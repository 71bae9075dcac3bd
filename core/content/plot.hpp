// The geometry of charts.
#pragma once

#include <limits>
#include <optional>
#include <span>

#include "core/geometry/outline.hpp"

namespace scanfill {

enum class ChartKind : std::uint8_t { line, area, bar };

// A missing value. Unlike a NaN it equals itself, so a chart that is sent again is seen to be unchanged.
inline constexpr double series_gap = std::numeric_limits<double>::infinity();

struct Chart {
    ChartKind kind = ChartKind::line;
    Box box;
    std::span<const double> values;
    std::optional<double> min;  // the value at the bottom; fitted if absent
    std::optional<double> max;
    double margin = 0;  // between the box and what will be stroked
};

// Either is empty if there is nothing to show. Neither leaves the box.
struct Plot {
    Outline inside;  // to fill
    Outline edge;    // to stroke
};

Plot plot(const Chart& chart);

}  // namespace scanfill
