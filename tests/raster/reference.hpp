// Slow and plain answers, which share nothing with the fillers.
#pragma once

#include "tests/support/random.hpp"

namespace scanfill::test {

// Counts the edges that cross the point's scanline at or left of it.
inline int winding_number(const std::vector<Ring>& rings, Point point) {
    int winding = 0;
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Point from = ring[i];
            const Point to = ring[(i + 1) % ring.size()];
            const double side = cross(to - from, point - from);
            if (from.y <= point.y && point.y < to.y && side <= 0) ++winding;
            if (to.y <= point.y && point.y < from.y && side >= 0) --winding;
        }
    }
    return winding;
}

// The part of a ring where `sign * (axis - limit)` is not negative, after Sutherland and Hodgman.
inline Ring half_plane_part(const Ring& ring, double Point::* axis, double limit, double sign) {
    Ring part;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point from = ring[i];
        const Point to = ring[(i + 1) % ring.size()];
        const double here = sign * (from.*axis - limit);
        const double there = sign * (to.*axis - limit);
        if (here >= 0) part.push_back(from);
        if ((here >= 0) != (there >= 0)) part.push_back(lerp(from, to, here / (here - there)));
    }
    return part;
}

// For a ring that does not cross itself.
inline double area_in_pixel(const Ring& ring, int x, int y) {
    const Ring row = half_plane_part(half_plane_part(ring, &Point::y, y, 1), &Point::y, y + 1, -1);
    const Ring cell = half_plane_part(half_plane_part(row, &Point::x, x, 1), &Point::x, x + 1, -1);
    double twice = 0;
    for (std::size_t i = 2; i < cell.size(); ++i) twice += cross(cell[i - 1] - cell[0], cell[i] - cell[0]);
    return std::abs(twice) / 2;
}

}  // namespace scanfill::test
