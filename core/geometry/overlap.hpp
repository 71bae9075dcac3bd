#pragma once

#include "core/geometry/outline.hpp"

namespace scanfill {

// The box round every stretch where edges lie on each other and do not cancel, so that the winding number jumps by two
// or more. Summed area is wrong along those. Empty if there are none. Takes O(n log n).
Box find_doubled_edges(const Outline& outline);

}  // namespace scanfill
