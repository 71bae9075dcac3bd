#pragma once

#include "core/geometry/outline.hpp"

namespace scanfill {

// Always clockwise, so the edges that two boxes share cancel.
inline void add_ring(Outline& outline, const Box& box) {
    outline.points.insert(outline.points.end(),
                          {{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}});
    outline.end_contour();
}

}  // namespace scanfill
