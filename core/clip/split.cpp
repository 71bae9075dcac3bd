// The second and third steps of Weiler-Atherton: mark entries and exits, and walk.
#include "core/clip/split.hpp"

#include "core/clip/overlay.hpp"

namespace scanfill {
namespace {

// A set of the four kinds of place that two polygons make.
using Zones = std::uint8_t;
constexpr Zones in_neither = 1;
constexpr Zones in_subject_only = 2;
constexpr Zones in_clip_only = 4;
constexpr Zones in_both = 8;
constexpr Zones in_subject = in_subject_only | in_both;

constexpr Zones zone_of(Windings windings, FillRule rule) {
    if (is_inside(windings.subject, rule)) return is_inside(windings.clip, rule) ? in_both : in_subject_only;
    return is_inside(windings.clip, rule) ? in_clip_only : in_neither;
}

constexpr Zones zones_kept_by(SetOperation operation) {
    switch (operation) {
        case SetOperation::intersect: return in_both;
        case SetOperation::subtract: return in_subject_only;
        case SetOperation::unite: return in_subject | in_clip_only;
        case SetOperation::exclusive_or: break;
    }
    return in_subject_only | in_clip_only;
}

// Every border is walked with what it encloses on the right.
class WeilerAtherton {
public:
    WeilerAtherton(const Overlay& overlay, FillRule rule, Predicates& predicates)
        : overlay_(overlay), predicates_(predicates), zone_(overlay.half_edges()), place_(overlay.vertices().size()) {
        for (HalfEdge half = 0; half < zone_.size(); ++half) zone_[half] = zone_of(overlay.right_of(half), rule);
        corners_.reserve(overlay.edges().size());
        mark_entries_and_exits();
    }

    // A ring of the inside list starts at an entry, follows the subject to an exit, and there turns along the clip.
    // One of the outside list starts at an exit, and at an entry turns back along the clip.
    Outline rings_round(Zones kept) {
        Outline rings;
        walked_.assign(zone_.size(), false);
        for (const HalfEdge start : entries_) walk(start, kept, rings);
        for (const HalfEdge start : exits_) walk(start, kept, rings);
        // What remains has no such mark: whole rings of either polygon, which become islands and holes.
        for (HalfEdge start = 0; start < zone_.size(); ++start) walk(start, kept, rings);
        return rings;
    }

private:
    bool borders(HalfEdge half, Zones zones) const {
        return (zone_[half] & zones) != 0 && (zone_[reverse_of(half)] & zones) == 0;
    }

    // The sharpest turn to the right that stays on the border. At a crossing, that changes to the other polygon.
    HalfEdge onward(HalfEdge half, Zones zones) const {
        HalfEdge next = overlay_.next_round(reverse_of(half));
        while (!borders(next, zones)) next = overlay_.next_round(next);
        return next;
    }

    // Follows the subject's border, and notes where it passes into the clip and out of it.
    void mark_entries_and_exits() {
        for (HalfEdge half = 0; half < zone_.size(); ++half) {
            if (!borders(half, in_subject)) continue;
            const HalfEdge next = onward(half, in_subject);
            if (zone_[next] != zone_[half]) (zone_[next] == in_both ? entries_ : exits_).push_back(next);
        }
    }

    // A walk that comes back to a vertex has closed a ring, even if it is not yet home: a hole may touch its outer
    // ring.
    void walk(HalfEdge start, Zones kept, Outline& rings) {
        if (!borders(start, kept)) return;
        for (HalfEdge half = start; !walked_[half]; half = onward(half, kept)) {
            walked_[half] = true;
            trail_.push_back(half);
            place_[overlay_.start_of(half)] = trail_.size();
            const std::uint32_t place = place_[overlay_.start_of(reverse_of(half))];
            if (place == 0) continue;
            const auto ring = std::span(trail_).subspan(place - 1);
            add_ring(ring, rings);
            for (const HalfEdge each : ring) place_[overlay_.start_of(each)] = 0;
            trail_.resize(place - 1);
        }
    }

    bool is_straight(Point a, Point b, Point c) { return predicates_.side({a, b}, c) == 0; }

    void add_corner(Point point) {
        while (corners_.size() >= 2 && is_straight(corners_.end()[-2], corners_.back(), point)) corners_.pop_back();
        corners_.push_back(point);
    }

    // Those between the two ends of a piece.
    void add_inner_corners(HalfEdge half) {
        const std::uint32_t last = overlay_.edge_of(reverse_of(half));
        for (std::uint32_t edge = overlay_.edge_of(half); edge < last; ++edge) add_corner(overlay_.edges()[edge].to);
        for (std::uint32_t edge = overlay_.edge_of(half); edge > last; --edge) add_corner(overlay_.edges()[edge].from);
    }

    // Keeps only the corners. Rounding may flatten one, or fold a sliver into a spike, and those go too.
    void add_ring(std::span<const HalfEdge> ring, Outline& rings) {
        corners_.clear();
        HalfEdge previous = ring.back();
        for (const HalfEdge half : ring) {
            if (predicates_.turn(overlay_.line_of(reverse_of(previous)), overlay_.line_of(half)) != 0) {
                add_corner(overlay_.vertices()[overlay_.start_of(half)].at);
            }
            add_inner_corners(half);
            previous = half;
        }
        std::span<const Point> rest = corners_;
        while (rest.size() >= 3) {
            if (is_straight(rest.end()[-2], rest.back(), rest.front())) {
                rest = rest.first(rest.size() - 1);
            } else if (is_straight(rest.back(), rest.front(), rest[1])) {
                rest = rest.subspan(1);
            } else {
                rings.points.insert(rings.points.end(), rest.begin(), rest.end());
                return rings.end_contour();
            }
        }
    }

    const Overlay& overlay_;
    Predicates& predicates_;
    std::vector<Zones> zone_;  // on the right of each half-edge
    std::vector<HalfEdge> entries_;
    std::vector<HalfEdge> exits_;
    std::vector<bool> walked_;
    std::vector<HalfEdge> trail_;
    std::vector<std::uint32_t> place_;  // of each vertex in the trail, from 1; 0 if it is not there
    std::vector<Point> corners_;
};

auto clip_with(const Outline& subject, const Outline& clip, FillRule rule, Budget& budget, auto collect) {
    Predicates predicates;
    auto result = Overlay::of(subject, clip, predicates, budget).map([&](const Overlay& overlay) {
        WeilerAtherton walker(overlay, rule, predicates);
        return collect(walker);
    });
    budget.steps -= std::min(budget.steps, predicates.steps());
    return result;
}

}  // namespace

tl::expected<Parts, OverBudget> split(const Outline& subject, const Outline& clip, FillRule rule, Budget& budget) {
    return clip_with(subject, clip, rule, budget, [](WeilerAtherton& walker) {
        return Parts{walker.rings_round(in_both), walker.rings_round(in_subject_only)};
    });
}

tl::expected<Outline, OverBudget> combine(SetOperation operation, const Outline& a, const Outline& b, FillRule rule,
                                          Budget& budget) {
    return clip_with(a, b, rule, budget,
                     [&](WeilerAtherton& walker) { return walker.rings_round(zones_kept_by(operation)); });
}

}  // namespace scanfill
