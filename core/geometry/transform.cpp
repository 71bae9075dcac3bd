#include "core/geometry/transform.hpp"

#include <numbers>

namespace scanfill {

Transform Transform::rotation(double degrees) {
    int quarters = 0;
    const double rest = std::remquo(degrees, 90, &quarters) * (std::numbers::pi / 180);
    Point axis{std::cos(rest), std::sin(rest)};
    for (int turn = 0; turn < (quarters & 3); ++turn) axis = {-axis.y, axis.x};
    return {axis, {-axis.y, axis.x}, {}};
}

Box Transform::operator()(const Box& box) const {
    Box image;
    if (box.empty()) return image;
    for (const double x : {box.left, box.right}) {
        for (const double y : {box.top, box.bottom}) image.add((*this)(Point{x, y}));
    }
    return image;
}

double Transform::largest_scale() const {
    const Point turning{x_axis.x + y_axis.y, x_axis.y - y_axis.x};
    const Point mirroring{x_axis.x - y_axis.y, x_axis.y + y_axis.x};
    return (length(turning) + length(mirroring)) / 2;
}

std::optional<Transform> Transform::inverse() const {
    const double factor = 1 / cross(x_axis, y_axis);
    if (!std::isfinite(factor)) return std::nullopt;
    Transform result{Point{y_axis.y, -x_axis.y} * factor, Point{-y_axis.x, x_axis.x} * factor, {}};
    result.offset = -result.vector(offset);
    return result;
}

}  // namespace scanfill
