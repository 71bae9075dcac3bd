#pragma once

#include "core/clip/cutting.hpp"

namespace scanfill {

// One way along a piece: twice its index, and 1 more if it is taken backwards.
using HalfEdge = std::uint32_t;

constexpr HalfEdge reverse_of(HalfEdge half) {
    return half ^ 1U;
}

// The subject's and the clip's lists of vertices, linked where they meet. In the textbook a link joins just two edges;
// here it is the circle of all that leave a vertex, so touching corners and shared edges are no special case.
class Overlay {
public:
    // Takes the crossings from the budget, and leaves the steps in `predicates` for the caller to take.
    static tl::expected<Overlay, OverBudget> of(const Outline& subject, const Outline& clip, Predicates& predicates,
                                                Budget& budget);

    std::size_t half_edges() const { return 2 * cut_.pieces.size(); }
    std::span<const CutVertex> vertices() const { return cut_.vertices; }
    std::uint32_t start_of(HalfEdge half) const {
        return half % 2 == 0 ? cut_.pieces[half / 2].from : cut_.pieces[half / 2].to;
    }
    // The index of the input edge under its start.
    std::uint32_t edge_of(HalfEdge half) const {
        return half % 2 == 0 ? cut_.pieces[half / 2].from_edge : cut_.pieces[half / 2].to_edge;
    }
    std::span<const RingEdge> edges() const { return tree_.edges(); }
    // That edge, turned so that it runs as pieces do.
    Chord line_of(HalfEdge half) const { return in_order(edges()[edge_of(half)]); }
    // The next that leaves the same vertex, anticlockwise on the screen.
    HalfEdge next_round(HalfEdge half) const { return next_round_[half]; }
    Windings right_of(HalfEdge half) const { return right_of_[half]; }

private:
    Overlay(StripTree tree, CutEdges cut) : tree_(std::move(tree)), cut_(std::move(cut)) {}

    void link_round_vertices(Predicates& predicates);
    HalfEdge spread_windings(HalfEdge seed, std::vector<bool>& reached, std::vector<HalfEdge>& part);
    void settle_windings(Predicates& predicates, std::size_t most_steps);

    StripTree tree_;
    CutEdges cut_;
    std::vector<HalfEdge> next_round_;
    std::vector<Windings> right_of_;
    std::vector<HalfEdge> last_at_;  // for each vertex, the last that leaves it, clockwise from straight up
};

}  // namespace scanfill
