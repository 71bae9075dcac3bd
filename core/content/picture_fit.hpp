// How large a picture is shown. The decoder and the scene both go by this.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "core/geometry/point.hpp"

namespace scanfill {

enum class Fit : std::uint8_t { contain, cover, stretch };

// The room that a node gives its picture. Points here are sizes, in the node's units.
struct PictureFrame {
    std::optional<double> w;
    std::optional<double> h;
    Fit fit = Fit::contain;

    friend bool operator==(const PictureFrame&, const PictureFrame&) = default;

    // A side that was not given follows from the picture's own size.
    Point room(Point own) const {
        if (w) return {*w, h.value_or(*w * own.y / own.x)};
        return h ? Point{*h * own.x / own.y, *h} : own;
    }

    // All of the picture, with any part that `cover` cuts off.
    Point whole(Point own) const {
        const Point size = room(own);
        if (!w || !h || fit == Fit::stretch) return size;
        const bool is_wider = own.x * size.y > size.x * own.y;
        return is_wider == (fit == Fit::contain) ? Point{size.x, size.x * own.y / own.x}
                                                 : Point{size.y * own.x / own.y, size.y};
    }

    Point visible(Point own) const { return fit == Fit::cover ? room(own) : whole(own); }
};

}  // namespace scanfill
