// Weiler-Atherton clipping of any two outlines: concave, self-crossing, with holes, sharing edges or corners.
// These functions keep no state, so any thread may call them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tl/expected.hpp>

#include "core/geometry/outline.hpp"

namespace scanfill {

// The work that clipping may still do. Calls that share one draw on it in turn.
struct Budget {
    std::size_t crossings = 2'000'000;  // places where two edges cross or touch
    std::size_t steps = 400'000'000;    // looks at an edge or a pair of edges, some nanoseconds each
};

enum class OverBudget : std::uint8_t { crossings, steps };

// Rings that neither cross nor overlap, so both rules fill them alike. On the screen, outer rings run clockwise and
// holes anticlockwise. No point lies on the straight line between its neighbours.
struct Parts {
    Outline inside;
    Outline outside;
};

// The parts of the subject inside and outside the clip. Every contour counts as closed.
tl::expected<Parts, OverBudget> split(const Outline& subject, const Outline& clip, FillRule rule, Budget& budget);

enum class SetOperation : std::uint8_t { intersect, subtract, unite, exclusive_or };

// Rings as in `Parts`. Uniting an outline with an empty one gives the plain rings of what it fills.
tl::expected<Outline, OverBudget> combine(SetOperation operation, const Outline& a, const Outline& b, FillRule rule,
                                          Budget& budget);

}  // namespace scanfill
