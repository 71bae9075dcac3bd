#pragma once

#include "core/geometry/point.hpp"

namespace scanfill {

// A line, or a piece of a curve that is nearly one. Segments pass from the tracer through the dasher to the stroker,
// each of which takes them by `add(segment)` and hears of a subpath's end by `end(closed)`.
struct Segment {
    Point from;
    Point to;
    Point start_tangent;  // both are unit vectors, and those of the true curve
    Point end_tangent;
    double length = 0;          // along the curve; 0 for a dot
    bool after_corner = true;   // the pen's join applies at `from`; inside a curve a round one does
    bool before_curve = false;  // the same curve goes on from `to`

    bool is_straight() const { return start_tangent == end_tangent; }
};

}  // namespace scanfill
