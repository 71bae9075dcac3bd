#pragma once

#include "core/geometry/outline.hpp"

namespace scanfill {

// Boxes round the places where summed area would count a pixel's edge twice. Mostly both are empty.
struct Overlaps {
    // Edges lie on each other and do not cancel, so that the winding number of a fill jumps by two or more.
    Box doubled;
    // A stroke passes more than once, in either direction, or ends on itself.
    Box retraced;
};

// Takes O(n log n). `bounds` are the outline's.
Overlaps find_overlaps(const Outline& outline, const Box& bounds);

}  // namespace scanfill
