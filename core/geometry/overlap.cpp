#include "core/geometry/overlap.hpp"

#include <algorithm>
#include <cstdlib>

namespace scanfill {
namespace {

// Wide enough for the rounding of decimal input, and far below anything that shows.
constexpr double same_direction = 1e-7;
constexpr double same_place = 1e-7;  // of the shape's size

struct Stretch {
    double key = 0;  // first its direction, then its distance from the shape's centre
    std::uint32_t from = 0;
    std::uint32_t to = 0;
};

struct StretchEnd {
    double along = 0;
    std::uint32_t point = 0;
    int winding = 0;
};

// Grows with the angle of the line, whichever way the edge runs. The scale wraps round at an odd slope, which
// two edges that differ by rounding are unlikely to straddle.
double direction_key(Point edge) {
    constexpr Point axis{0.8191726, 0.5735471};
    const double along = dot(axis, edge);
    const double across = cross(axis, edge);
    return (across < 0 ? along : -along) / (std::abs(along) + std::abs(across));
}

// Calls `visit` with each run of two or more stretches whose keys are close.
template <class Visit>
void for_each_cluster(std::span<Stretch> stretches, double gap, const Visit& visit) {
    std::ranges::sort(stretches, {}, &Stretch::key);
    std::size_t first = 0;
    for (std::size_t i = 1; i <= stretches.size(); ++i) {
        if (i < stretches.size() && stretches[i].key - stretches[i - 1].key <= gap) continue;
        if (i - first > 1) visit(stretches.subspan(first, i - first));
        first = i;
    }
}

class DoubledEdgeFinder {
public:
    explicit DoubledEdgeFinder(const Outline& outline) : points_(outline.points) {
        const Box bounds = outline.bounds();
        centre_ = bounds.centre();
        gap_ = same_place * std::max(bounds.width(), bounds.height());
    }

    void add_parallel(std::span<Stretch> parallel) {
        const auto edge_of = [&](const Stretch& stretch) { return points_[stretch.to] - points_[stretch.from]; };
        const Point longest = edge_of(std::ranges::max(
            parallel, {}, [&](const Stretch& stretch) { return dot(edge_of(stretch), edge_of(stretch)); }));
        const Point direction = longest * (1 / length(longest));
        for (Stretch& stretch : parallel) stretch.key = cross(direction, points_[stretch.from] - centre_);
        for_each_cluster(parallel, gap_, [&](std::span<Stretch> line) { add_collinear(line, direction); });
    }

    Box found() const { return found_; }

private:
    void add_collinear(std::span<const Stretch> line, Point direction) {
        ends_.clear();
        for (const Stretch& stretch : line) {
            ends_.push_back({dot(direction, points_[stretch.from] - centre_), stretch.from, 1});
            ends_.push_back({dot(direction, points_[stretch.to] - centre_), stretch.to, -1});
        }
        std::ranges::sort(ends_, {}, &StretchEnd::along);
        int winding = 0;
        for (std::size_t i = 0; i + 1 < ends_.size(); ++i) {
            winding += ends_[i].winding;
            if (std::abs(winding) < 2 || ends_[i + 1].along == ends_[i].along) continue;
            found_.add(points_[ends_[i].point]);
            found_.add(points_[ends_[i + 1].point]);
        }
    }

    std::span<const Point> points_;
    Point centre_;
    double gap_ = 0;
    std::vector<StretchEnd> ends_;
    Box found_;
};

}  // namespace

Box find_doubled_edges(const Outline& outline) {
    if (outline.points.size() <= 3) return {};
    std::vector<Stretch> stretches;
    stretches.reserve(outline.points.size());
    std::uint32_t first = 0;
    for (const Outline::Contour contour : outline.contours) {
        for (std::uint32_t from = contour.end - 1, to = first; to < contour.end; from = to++) {
            const Point edge = outline.points[to] - outline.points[from];
            if (dot(edge, edge) > 0) stretches.push_back({direction_key(edge), from, to});
        }
        first = contour.end;
    }
    DoubledEdgeFinder finder(outline);
    for_each_cluster(stretches, same_direction, [&](std::span<Stretch> parallel) { finder.add_parallel(parallel); });
    return finder.found();
}

}  // namespace scanfill
