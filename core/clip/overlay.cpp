#include "core/clip/overlay.hpp"

#include <utility>

#include "core/clip/buckets.hpp"

namespace scanfill {

tl::expected<Overlay, OverBudget> Overlay::of(const Outline& subject, const Outline& clip, Predicates& predicates,
                                              Budget& budget) {
    StripTree tree(subject, clip);
    tl::expected<CutEdges, OverBudget> cut = cut_edges(tree, predicates, budget);
    if (!cut) return tl::unexpected(cut.error());
    Overlay overlay(std::move(tree), std::move(*cut));
    overlay.link_round_vertices(predicates);
    overlay.settle_windings(predicates, budget.steps);
    if (predicates.steps() > budget.steps) return tl::unexpected(OverBudget::steps);
    return overlay;
}

void Overlay::link_round_vertices(Predicates& predicates) {
    // Forward half-edges fill the right half of the circle, and backward ones the left.
    const auto is_earlier_clockwise = [&](HalfEdge a, HalfEdge b) {
        if (a % 2 != b % 2) return a % 2 == 0;
        return predicates.turn(line_of(a), line_of(b)) > 0;
    };
    Buckets by_start(half_edges(), vertices().size(), [&](HalfEdge half) { return start_of(half); });
    next_round_.resize(half_edges());
    last_at_.resize(vertices().size());
    for (std::size_t vertex = 0; vertex < vertices().size(); ++vertex) {
        const std::span<HalfEdge> leaving = by_start[vertex];
        if (leaving.empty()) continue;
        std::ranges::sort(leaving, is_earlier_clockwise);
        HalfEdge previous = last_at_[vertex] = leaving.back();
        for (const HalfEdge half : leaving) next_round_[half] = std::exchange(previous, half);
    }
}

// Finds the windings of one connected part, relative to the right of `seed`, by going round each of its vertices.
// `part` gets one half-edge from each vertex. Returns one that has the outside of the part on its right.
HalfEdge Overlay::spread_windings(HalfEdge seed, std::vector<bool>& reached, std::vector<HalfEdge>& part) {
    part.assign(1, seed);
    reached[start_of(seed)] = true;
    // A crossing has edges on all sides, so the leftmost vertex is one of the input, and exact.
    const auto is_exact = [&](std::uint32_t vertex) { return !vertices()[vertex].is_rounded; };
    std::uint32_t leftmost = start_of(seed);
    for (std::size_t done = 0; done < part.size(); ++done) {
        const HalfEdge first = part[done];
        const std::uint32_t vertex = start_of(first);
        if (is_exact(vertex) && (!is_exact(leftmost) || comes_before(vertices()[vertex].at, vertices()[leftmost].at))) {
            leftmost = vertex;
        }
        HalfEdge half = first;
        do {
            const Windings left = right_of_[half] + cut_.pieces[half / 2].rise * (half % 2 == 0 ? -1 : 1);
            if (const HalfEdge back = reverse_of(half); !reached[start_of(back)]) {
                reached[start_of(back)] = true;
                right_of_[back] = left;
                part.push_back(back);
            }
            half = next_round(half);
            right_of_[half] = left;
        } while (half != first);
    }
    return last_at_[leftmost];
}

// One ray for each connected part turns its relative windings into true ones.
void Overlay::settle_windings(Predicates& predicates, std::size_t most_steps) {
    right_of_.resize(half_edges());
    std::vector<bool> reached(vertices().size());
    std::vector<HalfEdge> part;
    part.reserve(vertices().size());
    for (HalfEdge seed = 0; seed < half_edges() && predicates.steps() <= most_steps; seed += 2) {
        if (reached[start_of(seed)]) continue;
        const HalfEdge outermost = spread_windings(seed, reached, part);
        const Windings outside = tree_.windings_beside(vertices()[start_of(outermost)].at, predicates);
        const Windings correction = outside + right_of_[outermost] * -1;
        for (const HalfEdge first : part) {
            HalfEdge half = first;
            do {
                right_of_[half] = right_of_[half] + correction;
                half = next_round(half);
            } while (half != first);
        }
    }
}

}  // namespace scanfill
