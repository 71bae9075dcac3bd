#pragma once

#include <optional>

#include "core/geometry/box.hpp"

namespace scanfill {

// An affine map, given by where it takes the two unit vectors and the origin.
struct Transform {
    Point x_axis{1, 0};
    Point y_axis{0, 1};
    Point offset;

    friend constexpr bool operator==(const Transform&, const Transform&) = default;

    static constexpr Transform translation(Point by) { return {{1, 0}, {0, 1}, by}; }
    static constexpr Transform scaling(double x, double y) { return {{x, 0}, {0, y}, {}}; }
    // Clockwise. Quarter turns are exact.
    static Transform rotation(double degrees);

    constexpr Point vector(Point v) const { return x_axis * v.x + y_axis * v.y; }
    constexpr Point operator()(Point p) const { return vector(p) + offset; }
    // The upright box round the image of a box.
    Box operator()(const Box& box) const;

    // Whether upright rectangles stay upright.
    constexpr bool keeps_upright() const {
        return (x_axis.y == 0 && y_axis.x == 0) || (x_axis.x == 0 && y_axis.y == 0);
    }
    // The most that any length grows.
    double largest_scale() const;
    std::optional<Transform> inverse() const;
};

// `inner` first, then `outer`.
constexpr Transform operator*(const Transform& outer, const Transform& inner) {
    return {outer.vector(inner.x_axis), outer.vector(inner.y_axis), outer(inner.offset)};
}

}  // namespace scanfill
