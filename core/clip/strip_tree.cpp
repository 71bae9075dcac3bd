#include "core/clip/strip_tree.hpp"

namespace scanfill {
namespace {

constexpr std::uint32_t edges_in_leaf = 8;

// 1 for going up through the level just below `y`, and -1 for going down through it.
int passage(Point from, Point to, double y) {
    return static_cast<int>(from.y > y) - static_cast<int>(to.y > y);
}

}  // namespace

StripTree::StripTree(const Outline& subject, const Outline& clip) {
    std::vector<Ring> rings;
    for (const bool of_clip : {false, true}) {
        const Outline& outline = of_clip ? clip : subject;
        for (std::size_t index = 0; index < outline.contours.size(); ++index) {
            const std::span<const Point> points = outline.contour(index);
            Box box;
            for (const Point point : points) box.add(point);
            if (box.width() > 0 && box.height() > 0) rings.push_back({points, box.centre(), of_clip});
        }
    }
    edges_.reserve(subject.points.size() + clip.points.size());
    branches_.reserve(edges_.capacity() / 2 + rings.size());
    if (!rings.empty()) add_rings(rings);
}

void StripTree::add_rings(std::span<Ring> rings) {
    const auto begin = static_cast<std::uint32_t>(edges_.size());
    if (rings.size() == 1) {
        const std::span<const Point> points = rings.front().points;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Chord chord{points[i], points[i + 1 < points.size() ? i + 1 : 0]};
            if (chord.from == chord.to) continue;
            edges_.push_back({chord, static_cast<std::uint32_t>(edges_.size() + 1), rings.front().of_clip});
        }
        edges_.back().next = begin;
        return add_run(begin, edges_.size());
    }
    Box centres;
    for (const Ring& ring : rings) centres.add(ring.centre);
    const auto coordinate = centres.width() > centres.height() ? &Point::x : &Point::y;
    const std::span<Ring> first = rings.first(rings.size() / 2);
    std::ranges::nth_element(rings, first.end(), {}, [&](const Ring& ring) { return ring.centre.*coordinate; });

    const std::size_t index = branches_.size();
    branches_.push_back({.begin = begin, .is_run = false});
    add_rings(first);
    branches_[index].second = branches_.size();
    add_rings(rings.subspan(first.size()));
    branches_[index].end = edges_.size();
    enclose(index);
}

void StripTree::add_run(std::uint32_t begin, std::uint32_t end) {
    const std::size_t index = branches_.size();
    branches_.push_back({.begin = begin, .end = end});
    if (end - begin > edges_in_leaf) {
        const std::uint32_t middle = begin + (end - begin) / 2;
        add_run(begin, middle);
        branches_[index].second = branches_.size();
        add_run(middle, end);
    }
    enclose(index);
}

void StripTree::enclose(std::size_t index) {
    Branch& branch = branches_[index];
    const auto own = edges().subspan(branch.begin, branch.end - branch.begin);
    if (branch.second == 0) {
        branch.box.add(own.front().from);
        for (const RingEdge& edge : own) branch.box.add(edge.to);
        branch.is_monotone = std::ranges::all_of(own, is_in_order) || std::ranges::none_of(own, is_in_order);
        return;
    }
    const Branch& first = branches_[index + 1];
    const Branch& second = branches_[branch.second];
    branch.box = first.box;
    branch.box.add(second.box);
    branch.is_monotone = first.is_monotone && second.is_monotone && is_in_order(own.front()) == is_in_order(own.back());
}

// It lies along the longest edge, or from end to end if that is longer.
StripTree::Strip StripTree::strip_of(const Branch& branch) const {
    if (branch.strip != 0) return strips_[branch.strip - 1];
    const auto own = edges().subspan(branch.begin, branch.end - branch.begin);
    const Point origin = own.back().to;
    Point heading = origin - own.front().from;
    double squared = dot(heading, heading);
    for (const RingEdge& edge : own) {
        if (dot(edge.direction(), edge.direction()) <= squared) continue;
        heading = edge.direction();
        squared = dot(heading, heading);
    }
    const double size = length(heading);
    const Point axis = size > 1e-100 ? heading * (1 / size) : Point{1, 0};
    Box turned{0, 0, 0, 0};
    for (const RingEdge& edge : own) turned.add(Point{dot(axis, edge.from - origin), cross(axis, edge.from - origin)});
    // Far more than the rounding here and in `is_beside`.
    const double slack = 1e-13 * (std::abs(origin.x) + std::abs(origin.y) + turned.width() + turned.height()) + 1e-300;
    strips_.push_back({origin + axis * turned.centre().x + Point{-axis.y, axis.x} * turned.centre().y, axis,
                       turned.width() / 2 + slack, turned.height() / 2 + slack});
    branch.strip = strips_.size();
    return strips_.back();
}

bool StripTree::Strip::is_beside(const Strip& other) const {
    const double reach =
        other.half_length * std::abs(cross(axis, other.axis)) + other.half_width * std::abs(dot(axis, other.axis));
    return std::abs(cross(axis, other.centre - centre)) > half_width + reach;
}

struct StripTree::PairSearch {
    const StripTree& tree;
    const PairVisitor& visit;
    Predicates& predicates;
    std::size_t most_steps;

    bool within(std::uint32_t index) const {
        const Branch& branch = tree.branches_[index];
        if (branch.is_monotone) return true;
        if (branch.second == 0) return between_leaves(branch, branch);
        return within(index + 1) && within(branch.second) && between(index + 1, branch.second);
    }

    bool are_apart(const Branch& a, const Branch& b) const {
        if (!a.box.touches(b.box)) return true;
        // Runs that join need no strips to show it.
        if (tree.edges_[a.end - 1].next == b.begin || tree.edges_[b.end - 1].next == a.begin) return false;
        const Strip first = tree.strip_of(a);
        const Strip second = tree.strip_of(b);
        return first.is_beside(second) || second.is_beside(first);
    }

    bool between(std::uint32_t first, std::uint32_t second) const {
        const Branch& a = tree.branches_[first];
        const Branch& b = tree.branches_[second];
        predicates.count(2);
        if (are_apart(a, b)) return true;
        if (a.second == 0 && b.second == 0) return between_leaves(a, b);
        if (b.second == 0 || (a.second != 0 && a.end - a.begin >= b.end - b.begin)) {
            return between(first + 1, second) && between(a.second, second);
        }
        return between(first, second + 1) && between(first, b.second);
    }

    // `a` is not after `b`.
    bool between_leaves(const Branch& a, const Branch& b) const {
        for (std::uint32_t i = a.begin; i < a.end; ++i) {
            const Box box = tree.edges_[i].box();
            if (!box.touches(b.box)) continue;
            predicates.count(b.end - b.begin);
            for (std::uint32_t j = std::max(b.begin, i + 1); j < b.end; ++j) {
                if (box.touches(tree.edges_[j].box()) && !visit(i, j)) return false;
            }
        }
        return predicates.steps() <= most_steps;
    }
};

bool StripTree::visit_near_pairs(const PairVisitor& visit, Predicates& predicates, std::size_t most_steps) const {
    return branches_.empty() || PairSearch{*this, visit, predicates, most_steps}.within(0);
}

Windings StripTree::windings_beside(Point point, Predicates& predicates) const {
    return windings_from(0, point, predicates);
}

// Sums the passages through a ray to the left. Those of a run that is all on the left follow from its two ends.
Windings StripTree::windings_from(std::uint32_t index, Point point, Predicates& predicates) const {
    const Branch& branch = branches_[index];
    predicates.count(2);
    if (point.y < branch.box.top || point.y >= branch.box.bottom || point.x <= branch.box.left) return {};
    const auto own = edges().subspan(branch.begin, branch.end - branch.begin);
    if (point.x > branch.box.right || (!branch.is_run && strip_of(branch).is_beside({point, {1, 0}}))) {
        return branch.is_run ? own.front().rise() * passage(own.front().from, own.back().to, point.y) : Windings{};
    }
    if (branch.second != 0) {
        return windings_from(index + 1, point, predicates) + windings_from(branch.second, point, predicates);
    }
    Windings sum;
    for (const RingEdge& edge : own) {
        const int way = passage(edge.from, edge.to, point.y);
        if (way != 0 && predicates.side(edge, point) == way) sum = sum + edge.rise() * way;
    }
    return sum;
}

}  // namespace scanfill
