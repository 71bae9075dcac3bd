#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/color/color.hpp"

namespace scanfill {

// A CSS length: some pixels plus a share of whatever it is measured along.
struct Length {
    double pixels = 0;
    double share = 0;  // 1 is 100%

    constexpr double along(double whole) const { return pixels + share * whole; }
};

// A CSS gradient, before it meets a box.
struct Gradient {
    enum class Form : std::uint8_t { angled, to_corner, circle, ellipse };
    enum class Extent : std::uint8_t { closest_side, closest_corner, farthest_side, farthest_corner, given };

    struct Stop {
        Color color;
        std::optional<Length> position;
    };

    Form form = Form::angled;
    double angle = 180;  // clockwise from "to top"; to a corner it is 45, 135, 225 or 315
    Length centre_x{.share = 0.5};
    Length centre_y{.share = 0.5};
    Extent extent = Extent::farthest_corner;
    Length radius_x;  // both are set if the extent is given
    Length radius_y;
    std::vector<Stop> stops;  // two or more
    std::string text;         // as it was written

    friend bool operator==(const Gradient& a, const Gradient& b) { return a.text == b.text; }
};

}  // namespace scanfill
