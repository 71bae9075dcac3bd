// Weiler-Atherton area sorting: hidden surfaces removed by clipping, so the result is outlines and not pixels.
#pragma once

#include "core/clip/split.hpp"
#include "core/geometry/faces.hpp"

namespace scanfill {

struct FlatFace {
    Outline outline;
    DepthPlane plane;
    FillRule rule = FillRule::nonzero;
    bool joins_previous = false;  // what shows of it counts for the face before, as with the halves of a bent polygon
};

// What can be seen of each face, in the same order, as rings like those of `Parts`. Of two faces at the same depth, the
// later shows. Detail below 1e-12 of the largest coordinate is dropped. It keeps no state, and may take seconds.
tl::expected<std::vector<Outline>, OverBudget> visible_areas(std::span<const FlatFace> faces, Budget& budget);

}  // namespace scanfill
