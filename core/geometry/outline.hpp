#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/geometry/box.hpp"

namespace scanfill {

enum class FillRule : std::uint8_t { nonzero, evenodd };

constexpr bool is_inside(int winding, FillRule rule) {
    return rule == FillRule::nonzero ? winding != 0 : (winding & 1) != 0;
}

// Chains of straight edges. A fill closes every chain; a stroke closes only those marked so.
struct Outline {
    struct Contour {
        std::uint32_t end = 0;  // one past its last point; it starts where the one before ends
        bool closed = true;     // the first point is not repeated

        friend bool operator==(Contour, Contour) = default;
    };

    std::vector<Point> points;
    std::vector<Contour> contours;

    friend bool operator==(const Outline&, const Outline&) = default;

    // Makes a contour of the points added since the last one, if there are any.
    void end_contour(bool closed = true);
    std::span<const Point> contour(std::size_t index) const;
    Box bounds() const;
    // Keeps the memory, for reuse.
    void clear();
};

}  // namespace scanfill
