// Tidying after repeated clipping, each step of which rounds its crossings. Lengths below `grain` are that rounding.
#pragma once

#include "core/clip/split.hpp"

namespace scanfill {

// Takes steps from a budget, and says whether it had them.
bool spend_steps(Budget& budget, std::size_t steps);

// Removes the rings that are thinner than `grain`.
void drop_slivers(Outline& outline, double grain);

// Joins pieces that abut, wound as in `Parts`, into rings with no seam between them and no needless point.
tl::expected<Outline, OverBudget> weld(std::span<const Outline> pieces, double grain, Budget& budget);

}  // namespace scanfill
