// A scene in terms that any 2D library can draw. It covers what the benchmark's scenes use, and no more: there are no
// transforms or clips, and no groups within groups.
#pragma once

#include <stdexcept>
#include <variant>
#include <vector>

#include "core/color/color.hpp"
#include "core/geometry/stroke.hpp"
#include "core/scene/scene.hpp"

namespace scanfill::bench {

struct Oval {
    Point centre;
    double rx = 0;
    double ry = 0;
};

// Rectangles stay apart from shapes, as libraries have a faster way with them.
using Figure = std::variant<Shape, Box, Oval>;

// Colours along the line from `from` to `to`, or in circles round `from` that end at `to`.
struct Shading {
    struct Stop {
        double offset = 0;
        Color color;
    };

    bool radial = false;
    Point from;
    Point to;
    std::vector<Stop> stops;
};

using Brush = std::variant<Color, Shading>;

// One fill, or with a pen one stroke.
struct Mark {
    Figure figure;
    Brush brush;
    FillRule rule = FillRule::nonzero;
    std::optional<Pen> pen;
};

// Marks that fade as one picture. At full opacity they are drawn directly.
struct Sheet {
    double opacity = 1;
    PixelBox box;             // holds all that they paint
    std::vector<Mark> marks;  // back to front
};

struct Drawing {
    std::optional<Color> background;  // none if the first mark covers the screen
    std::vector<Sheet> sheets;        // back to front
};

// Throws std::invalid_argument for a gradient or a kind of node that it does not cover.
Drawing drawing_of(const Scene& scene, Size screen);

// Calls tracer.move(to), .line(to), .cubic(from, control, control, to) and .close().
template <class Tracer>
void trace_shape(const Shape& shape, Tracer tracer) {
    struct WithoutArcs : Tracer {
        void arc(const Arc& /*arc*/, Point /*to*/) { throw std::invalid_argument("peers are given no arcs"); }
    } visitor{tracer};
    if (shape.path() != nullptr) return shape.path()->visit(visitor);
    const Outline& outline = *shape.outline();
    for (std::size_t i = 0; i < outline.contours.size(); ++i) {
        visitor.move(outline.contour(i).front());
        for (const Point point : outline.contour(i).subspan(1)) visitor.line(point);
        if (outline.contours[i].closed) visitor.close();
    }
}

}  // namespace scanfill::bench
