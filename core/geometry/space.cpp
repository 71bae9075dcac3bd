#include "core/geometry/space.hpp"

namespace scanfill {

std::optional<DepthPlane> SpaceShape::plane() const {
    if (depths.empty()) return std::nullopt;
    const Outline& outline = *flat.outline();
    const auto corner = [&](std::size_t i) { return Point3{outline.points[i].x, outline.points[i].y, depths[i]}; };
    Point3 normal;
    Point3 widest;
    Point3 sum;
    std::size_t start = 0;
    for (const Outline::Contour ring : outline.contours) {
        normal = normal + newell_normal(ring.end - start, [&](std::size_t i) { return corner(start + i); });
        for (std::size_t i = start; i < ring.end; ++i) {
            sum = sum + corner(i);
            if (i < start + 2) continue;
            const Point3 part = cross(corner(i - 1) - corner(start), corner(i) - corner(start));
            if (dot(part, part) > dot(widest, widest)) widest = part;
        }
        start = ring.end;
    }
    // The halves of a bow tie cancel.
    const bool cancels = dot(normal, normal) < 1e-4 * dot(widest, widest);
    const auto count = static_cast<double>(depths.size());
    return plane_through({sum.x / count, sum.y / count, sum.z / count}, cancels ? widest : normal);
}

}  // namespace scanfill
