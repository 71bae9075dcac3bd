#include "core/geometry/overlap.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace scanfill {
namespace {

// Wide enough for the rounding of decimal input, and far below anything that shows.
constexpr double same_direction = 1e-7;
constexpr double same_place = 1e-7;  // of the shape's size
// Icons are written with about four digits.
constexpr double same_end = 2e-4;  // of the shape's size
// Up to this many points, comparing all pairs of edges is quicker than sorting them.
constexpr std::size_t most_points_paired = 16;
// Past this many pairs of an end and an edge, ends are compared only with each other.
constexpr std::size_t most_ends_by_edges = 4096;

struct Stretch {
    double key = 0;  // first its direction, then its distance from the shape's centre
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    bool is_stroked = true;  // the edge that closes an open contour is not
};

struct StretchEnd {
    double along = 0;
    std::uint32_t point = 0;
    int winding = 0;
    int passes = 0;
};

template <class Visit>
void for_each_edge(const Outline& outline, const Visit& visit) {
    std::uint32_t first = 0;
    for (const Outline::Contour contour : outline.contours) {
        for (std::uint32_t from = contour.end - 1, to = first; to < contour.end; from = to++) {
            const Point edge = outline.points[to] - outline.points[from];
            const bool is_stroked = contour.closed || to != first;
            if (dot(edge, edge) > 0) visit(Stretch{0, from, to, is_stroked}, edge);
        }
        first = contour.end;
    }
}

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

class CollinearFinder {
public:
    CollinearFinder(const Outline& outline, Point centre, double gap)
        : points_(outline.points), centre_(centre), gap_(gap) {}

    void add_parallel(std::span<Stretch> parallel) {
        const auto edge_of = [&](const Stretch& stretch) { return points_[stretch.to] - points_[stretch.from]; };
        const Point longest = edge_of(std::ranges::max(
            parallel, {}, [&](const Stretch& stretch) { return dot(edge_of(stretch), edge_of(stretch)); }));
        const Point direction = longest * (1 / length(longest));
        for (Stretch& stretch : parallel) stretch.key = cross(direction, points_[stretch.from] - centre_);
        for_each_cluster(parallel, gap_, [&](std::span<Stretch> line) { add_collinear(line, direction); });
    }

    Overlaps found() const { return found_; }

private:
    void add_collinear(std::span<const Stretch> line, Point direction) {
        ends_.clear();
        for (const Stretch& stretch : line) {
            const double from = dot(direction, points_[stretch.from] - centre_);
            const double to = dot(direction, points_[stretch.to] - centre_);
            const int passes = !stretch.is_stroked ? 0 : from < to ? 1 : -1;
            ends_.push_back({from, stretch.from, 1, passes});
            ends_.push_back({to, stretch.to, -1, -passes});
        }
        std::ranges::sort(ends_, {}, &StretchEnd::along);
        int winding = 0;
        int passes = 0;
        for (std::size_t i = 0; i + 1 < ends_.size(); ++i) {
            winding += ends_[i].winding;
            passes += ends_[i].passes;
            if (ends_[i + 1].along == ends_[i].along) continue;
            for (const std::uint32_t point : {ends_[i].point, ends_[i + 1].point}) {
                if (std::abs(winding) > 1) found_.doubled.add(points_[point]);
                if (passes > 1) found_.retraced.add(points_[point]);
            }
        }
    }

    std::span<const Point> points_;
    Point centre_;
    double gap_ = 0;
    std::vector<StretchEnd> ends_;
    Overlaps found_;
};

// A quick look at a handful of points, which uses no heap.
bool has_collinear_edges(const Outline& outline, double gap) {
    std::array<Stretch, most_points_paired> earlier;
    std::size_t count = 0;
    bool found = false;
    for_each_edge(outline, [&](const Stretch& stretch, Point edge) {
        const Point start = outline.points[stretch.from];
        const double limit = gap * (std::abs(edge.x) + std::abs(edge.y));
        for (const Stretch& other : std::span(earlier).first(count)) {
            const Point from = outline.points[other.from] - start;
            const Point to = outline.points[other.to] - start;
            if (std::max(std::abs(cross(edge, from)), std::abs(cross(edge, to))) > limit) continue;
            const auto [least, most] = std::minmax({dot(edge, from), dot(edge, to)});
            found = found || (most > 0 && least < dot(edge, edge));
        }
        earlier[count++] = stretch;
    });
    return found;
}

Overlaps find_collinear(const Outline& outline, Point centre, double gap) {
    if (outline.points.size() <= most_points_paired && !has_collinear_edges(outline, gap)) return {};
    std::vector<Stretch> stretches;
    stretches.reserve(outline.points.size());
    for_each_edge(outline, [&](Stretch stretch, Point edge) {
        stretch.key = direction_key(edge);
        stretches.push_back(stretch);
    });
    CollinearFinder finder(outline, centre, gap);
    for_each_cluster(stretches, same_direction, [&](std::span<Stretch> parallel) { finder.add_parallel(parallel); });
    return finder.found();
}

// Calls `visit` with the index of each point that gets a cap.
template <class Visit>
void for_each_end(const Outline& outline, const Visit& visit) {
    std::uint32_t first = 0;
    for (const Outline::Contour contour : outline.contours) {
        if (!contour.closed && contour.end - first > 1) {
            visit(first);
            if (contour.end - first > 2 || outline.points[first] != outline.points[first + 1]) visit(contour.end - 1);
        }
        first = contour.end;
    }
}

Box find_ends_on_edges(const Outline& outline, double gap) {
    Box found;
    for_each_end(outline, [&](std::uint32_t end) {
        for_each_edge(outline, [&](const Stretch& stretch, Point edge) {
            if (!stretch.is_stroked || stretch.from == end || stretch.to == end) return;
            const Point offset = outline.points[end] - outline.points[stretch.from];
            const Point miss = offset - edge * std::clamp(dot(offset, edge) / dot(edge, edge), 0.0, 1.0);
            if (dot(miss, miss) <= gap * gap) found.add(outline.points[end]);
        });
    });
    return found;
}

Box find_shared_ends(const Outline& outline, double gap) {
    Box found;
    std::vector<Stretch> ends;
    for_each_end(outline, [&](std::uint32_t end) { ends.push_back({outline.points[end].x, end}); });
    for_each_cluster(ends, gap, [&](std::span<Stretch> column) {
        for (Stretch& end : column) end.key = outline.points[end.from].y;
        for_each_cluster(column, gap, [&](std::span<Stretch> shared) {
            for (const Stretch& end : shared) found.add(outline.points[end.from]);
        });
    });
    return found;
}

}  // namespace

Overlaps find_overlaps(const Outline& outline, const Box& bounds) {
    if (outline.points.size() == 2 && !outline.contours.front().closed) return {};
    const double size = std::max(bounds.width(), bounds.height());
    Overlaps found = find_collinear(outline, bounds.centre(), same_place * size);
    const std::size_t ends = 2 * std::ranges::count(outline.contours, false, &Outline::Contour::closed);
    const bool is_small = ends * outline.points.size() <= most_ends_by_edges;
    found.retraced.add(is_small ? find_ends_on_edges(outline, same_end * size)
                                : find_shared_ends(outline, same_place * size));
    return found;
}

}  // namespace scanfill
