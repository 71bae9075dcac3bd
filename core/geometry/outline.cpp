#include "core/geometry/outline.hpp"

namespace scanfill {

void Outline::end_contour(bool closed) {
    const auto end = static_cast<std::uint32_t>(points.size());
    if (end > (contours.empty() ? 0 : contours.back().end)) contours.push_back({end, closed});
}

std::span<const Point> Outline::contour(std::size_t index) const {
    const std::uint32_t first = index == 0 ? 0 : contours[index - 1].end;
    return std::span(points).subspan(first, contours[index].end - first);
}

Box Outline::bounds() const {
    Box box;
    for (const Point point : points) box.add(point);
    return box;
}

void Outline::clear() {
    points.clear();
    contours.clear();
}

}  // namespace scanfill
