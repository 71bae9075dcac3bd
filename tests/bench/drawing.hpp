// A scene in terms that any 2D library can draw.
#pragma once

#include <variant>
#include <vector>

#include "core/color/color.hpp"
#include "core/geometry/outline.hpp"
#include "core/scene/scene.hpp"

namespace scanfill::bench {

struct Oval {
    Point centre;
    double rx = 0;
    double ry = 0;
};

// Rectangles stay apart from outlines, as libraries have a faster way with them.
using Figure = std::variant<Outline, Box, Oval>;

struct Mark {
    Figure figure;
    Color fill;
    FillRule rule = FillRule::nonzero;
};

struct Drawing {
    Color background;
    std::vector<Mark> marks;  // back to front
};

Drawing drawing_of(const Scene& scene);

}  // namespace scanfill::bench
