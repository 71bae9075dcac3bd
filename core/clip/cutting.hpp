// The first step of Weiler-Atherton: find every crossing, and insert it into both of its edges in order.
#pragma once

#include "core/clip/split.hpp"
#include "core/clip/strip_tree.hpp"

namespace scanfill {

// A stretch between two vertices that nothing crosses or touches: part of an edge, or a run of edges that never turns
// back. Its `from` comes before its `to`.
struct EdgePiece {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t from_edge = 0;  // the edges under its two ends, which give their exact directions
    std::uint32_t to_edge = 0;
    Windings rise;  // from its left side to its right, for all the edges that run along it
};

struct CutVertex {
    Point at;
    bool is_rounded = false;  // a crossing, rather than a point of the input
};

struct CutEdges {
    std::vector<CutVertex> vertices;
    std::vector<EdgePiece> pieces;  // no two coincide, and none has a rise of nothing
};

// The edge, turned if need be so that it runs as its pieces do.
constexpr Chord in_order(const Chord& chord) {
    return is_in_order(chord) ? chord : Chord{chord.to, chord.from};
}

// Takes the crossings from the budget, and leaves the steps in `predicates` for the caller to take.
tl::expected<CutEdges, OverBudget> cut_edges(const StripTree& tree, Predicates& predicates, Budget& budget);

}  // namespace scanfill
