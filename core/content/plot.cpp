#include "core/content/plot.hpp"

#include "core/content/box_ring.hpp"

namespace scanfill {
namespace {

constexpr double bar_share = 0.8;
// Between narrower bars, spaces would only shimmer.
constexpr double narrowest_spaced_slot = 3;

class ValueAxis {
public:
    ValueAxis(const Chart& chart, const Box& field) : field_(field) {
        // The length of a bar and the height of an area mean something only when measured from zero.
        const bool from_zero = chart.kind != ChartKind::line;
        double least = from_zero ? 0 : series_gap;
        double most = -least;
        for (const double value : chart.values) {
            if (value == series_gap) continue;
            least = std::min(least, value);
            most = std::max(most, value);
        }
        bottom_ = chart.min.value_or(least);
        top_ = chart.max.value_or(most);
        if (bottom_ < top_ || (chart.min && chart.max)) return;
        if (chart.max) {
            bottom_ = top_ - 1;
        } else if (chart.min || from_zero) {
            top_ = bottom_ + 1;
        }
    }

    // From 0 at the bottom to 1 at the top.
    double share(double value) const {
        if (top_ != bottom_) return std::clamp((value - bottom_) / (top_ - bottom_), 0.0, 1.0);
        if (value == top_) return 0.5;
        return value > top_ ? 1 : 0;
    }

    double y(double value) const { return field_.bottom - share(value) * field_.height(); }

private:
    Box field_;
    double bottom_;
    double top_;
};

Plot plot_bars(std::span<const double> values, const Box& field, const ValueAxis& axis) {
    const double slot = field.width() / static_cast<double>(values.size());
    const double space = slot < narrowest_spaced_slot ? 0 : (1 - bar_share) / 2;
    const double base = axis.y(0);
    Outline bars;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const double end = values[index] == series_gap ? base : axis.y(values[index]);
        if (end == base) continue;
        const auto place = static_cast<double>(index);
        add_ring(bars, {field.left + (place + space) * slot, std::min(base, end),
                        field.left + (place + 1 - space) * slot, std::max(base, end)});
    }
    return {bars, bars};
}

Outline line_through(std::span<const double> values, const Box& field, const ValueAxis& axis) {
    const double step = values.size() > 1 ? field.width() / static_cast<double>(values.size() - 1) : 2 * field.width();
    const auto is_gap = [&](std::size_t index) { return index >= values.size() || values[index] == series_gap; };
    Outline line;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (is_gap(index)) continue;
        const Point point{field.left + static_cast<double>(index) * step, axis.y(values[index])};
        // A value with no neighbour would not show as a point, so it reaches half way to where they would be.
        if ((index == 0 || is_gap(index - 1)) && is_gap(index + 1)) {
            line.points.push_back({std::max(field.left, point.x - step / 2), point.y});
            line.points.push_back({std::min(field.right, point.x + step / 2), point.y});
        } else {
            line.points.push_back(point);
        }
        if (is_gap(index + 1)) line.end_contour(false);
    }
    return line;
}

Outline area_between(const Outline& line, double base) {
    Outline area;
    for (std::size_t index = 0; index < line.contours.size(); ++index) {
        const std::span<const Point> stretch = line.contour(index);
        area.points.insert(area.points.end(), stretch.begin(), stretch.end());
        area.points.push_back({stretch.back().x, base});
        area.points.push_back({stretch.front().x, base});
        area.end_contour();
    }
    return area;
}

}  // namespace

Plot plot(const Chart& chart) {
    if (std::ranges::all_of(chart.values, [](double value) { return value == series_gap; })) return {};
    const Box field = chart.box.grown(-std::min({chart.margin, chart.box.width() / 2, chart.box.height() / 2}));
    const ValueAxis axis(chart, field);
    if (chart.kind == ChartKind::bar) return plot_bars(chart.values, field, axis);
    Outline line = line_through(chart.values, field, axis);
    const double base = axis.share(0) == 0 ? chart.box.bottom : axis.y(0);
    return {area_between(line, base), std::move(line)};
}

}  // namespace scanfill
