// Between the upright picture and the panel that shows it turned.
#pragma once

#include "core/color/surface.hpp"
#include "core/geometry/box.hpp"

namespace scanfill {

// The size of the picture on a panel of this size, and the other way round.
constexpr Size turned(Size size, Rotation rotation) {
    return is_sideways(rotation) ? Size{size.height, size.width} : size;
}

constexpr Size upright_size(const Surface& surface) {
    return turned({surface.width, surface.height}, surface.rotation);
}

// Where a part of the picture lies on the panel.
constexpr PixelBox to_panel(PixelBox box, Size panel, Rotation rotation) {
    const auto [width, height] = panel;
    switch (rotation) {
        case Rotation::quarter: return {width - box.bottom, box.left, width - box.top, box.right};
        case Rotation::half: return {width - box.right, height - box.bottom, width - box.left, height - box.top};
        case Rotation::three_quarters: return {box.top, height - box.right, box.bottom, height - box.left};
        case Rotation::none: break;
    }
    return box;
}

// Which point of the picture a point of the panel shows.
constexpr Point from_panel(Point point, Size panel, Rotation rotation) {
    switch (rotation) {
        case Rotation::quarter: return {point.y, panel.width - point.x};
        case Rotation::half: return {panel.width - point.x, panel.height - point.y};
        case Rotation::three_quarters: return {panel.height - point.y, point.x};
        case Rotation::none: break;
    }
    return point;
}

}  // namespace scanfill
