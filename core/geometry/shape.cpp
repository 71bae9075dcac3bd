#include "core/geometry/shape.hpp"

#include "core/geometry/curve_cutter.hpp"

namespace scanfill {
namespace {

// A sketch of more points than this gives its memory back.
constexpr std::size_t largest_kept_sketch = 4096;

// Stands three chords in for each curve. They are the same chords whichever way the curve runs.
struct Sketcher : LineCopier {
    bool has_curves = false;

    void cubic(Point from, Point first, Point second, Point to) { add_curve(Cubic{from, first, second, to}, 1, to); }
    void arc(const Arc& arc, Point to) { add_curve(arc, arc.sweep, to); }

    void add_curve(const auto& curve, double span, Point to) {
        has_curves = true;
        outline.points.insert(outline.points.end(), {curve.at(span / 3), curve.at(span * 2 / 3), to});
    }
};

Overlaps overlaps_of_path(const Path& path, const Box& bounds) {
    thread_local Outline sketch;
    sketch.clear();
    Sketcher sketcher{{sketch}};
    path.visit(sketcher);
    sketch.end_contour(false);
    Overlaps found = find_overlaps(sketch, bounds);
    if (sketch.points.size() > largest_kept_sketch) sketch = {};
    // A curve strays from its chords.
    for (Box* box : {&found.doubled, &found.retraced}) {
        if (sketcher.has_curves && (box->width() > 0 || box->height() > 0)) *box = bounds;
    }
    return found;
}

}  // namespace

Shape::Shape(Outline outline) : bounds_(outline.bounds()), overlaps_(find_overlaps(outline, bounds_)) {
    form_ = std::move(outline);
}

Shape::Shape(Path path) : bounds_(path.bounds()), overlaps_(overlaps_of_path(path, bounds_)) {
    form_ = std::move(path);
}

Shape Shape::simple(Path path) {
    Shape shape;
    shape.bounds_ = path.bounds();
    shape.form_ = std::move(path);
    return shape;
}

}  // namespace scanfill
