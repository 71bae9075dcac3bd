#pragma once

#include <span>
#include <vector>

#include "core/geometry/point.hpp"

namespace scanfill {

// The heart of the textbook scanline algorithm: edges wait in buckets, by their first scanline, and then stay in a list
// sorted by x for as long as the scanline crosses them.
class ActiveEdges {
public:
    struct Crossing {
        double x = 0;
        double slope = 0;  // x for each unit of y
        int end_line = 0;  // the first scanline that the edge does not cross
        int edge = 0;      // the caller's number for it
    };

    // Starts over on scanlines at these rising y, which must outlive the scan.
    void reset(std::span<const double> lines);
    // An edge crosses the scanlines from its top up to, but not at, its bottom. So a vertex that the outline passes
    // through counts once, a peak twice or not at all, and a horizontal edge never.
    void add(Point top, Point bottom, int edge);
    // Call it for each scanline in turn. Edges at the same x keep their order.
    std::span<const Crossing> advance_to(int line);

private:
    int first_line_from(double y) const;

    std::span<const double> lines_;
    double lines_per_unit_ = 0;
    std::vector<std::vector<Crossing>> buckets_;
    std::vector<Crossing> active_;
};

}  // namespace scanfill
