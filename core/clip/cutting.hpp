// The first step of Weiler-Atherton: find every crossing, and insert it into both of its edges in order.
#pragma once

#include "core/clip/split.hpp"
#include "core/clip/strip_tree.hpp"

namespace scanfill {

// A stretch between two vertices that nothing crosses. Its `from` comes before its `to`.
struct EdgePiece {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t edge = 0;  // one that it lies on, which gives its exact direction
    Windings rise;           // from its left side to its right, for all the edges that run along it
};

struct CutEdges {
    // First the start of each edge, by the edge's index; then the crossings, rounded. Where several are the same
    // point, pieces name only the first.
    std::vector<Point> vertices;
    std::vector<EdgePiece> pieces;  // no two coincide, and none has a rise of nothing
};

// The edge, turned if need be so that it runs as its pieces do.
constexpr Chord in_order(const Chord& chord) {
    return comes_before(chord.from, chord.to) ? chord : Chord{chord.to, chord.from};
}

// Takes the crossings from the budget, and leaves the steps in `predicates` for the caller to take.
tl::expected<CutEdges, OverBudget> cut_edges(const StripTree& tree, Predicates& predicates, Budget& budget);

}  // namespace scanfill
