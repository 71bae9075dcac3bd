#pragma once

#include <optional>

#include "core/geometry/faces.hpp"
#include "core/geometry/shape.hpp"

namespace scanfill {

struct Point3 {
    double x = 0;
    double y = 0;
    double z = 0;

    friend constexpr bool operator==(Point3, Point3) = default;
    friend constexpr Point3 operator+(Point3 a, Point3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Point3 operator-(Point3 a, Point3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Point3 operator*(Point3 a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
    // As friends, these two do not compete for a Point written in braces.
    friend constexpr double dot(Point3 a, Point3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend constexpr Point3 cross(Point3 a, Point3 b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
};

// Newell's method, about the first corner: square to the ring, and twice its area long. `corner(i)` gives a Point3.
template <class Corner>
Point3 newell_normal(std::size_t count, const Corner& corner) {
    const Point3 first = corner(0);
    Point3 sum;
    for (std::size_t i = 2; i < count; ++i) sum = sum + cross(corner(i - 1) - first, corner(i) - first);
    return sum;
}

// None for a plane that is seen edge on.
inline std::optional<DepthPlane> plane_through(Point3 point, Point3 normal) {
    if (!(std::abs(normal.z) > 1e-9 * (std::abs(normal.x) + std::abs(normal.y)))) return std::nullopt;
    const Point slope = Point{normal.x, normal.y} * (-1 / normal.z);
    return DepthPlane{slope, point.z - slope.x * point.x - slope.y * point.y};
}

// Rings whose points each have a depth.
struct SpaceShape {
    Shape flat;  // an outline
    std::vector<double> depths;

    friend bool operator==(const SpaceShape&, const SpaceShape&) = default;

    // The one that fits the points best. None if they lie on a line, or are seen edge on.
    std::optional<DepthPlane> plane() const;
};

}  // namespace scanfill
