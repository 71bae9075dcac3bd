#include "core/geometry/faces.hpp"

namespace scanfill {

void Faces::add(const Outline& outline, const Face& face) {
    const auto index = static_cast<std::uint32_t>(faces.size());
    faces.push_back(face);
    for (std::size_t ring = 0; ring < outline.contours.size(); ++ring) {
        const auto first = static_cast<std::uint32_t>(points.size());
        for (const Point point : outline.contour(ring)) {
            const auto at = static_cast<std::uint32_t>(points.size());
            bounds.add(points.emplace_back(point));
            edges.push_back({at, at + 1, index});
        }
        edges.back().to = first;
    }
}

}  // namespace scanfill
