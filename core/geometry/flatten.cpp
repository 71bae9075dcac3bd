#include "core/geometry/flatten.hpp"

#include "core/geometry/curve_cutter.hpp"

namespace scanfill {
namespace {

// The inner corners lie a little outside a curve, so that the chords enclose its true area.
struct Flattener : LineCopier {
    CurveCutter cutter;

    void cubic(Point from, Point first, Point second, Point to) {
        cutter.cut(Cubic{from, first, second, to}, [&](const Cubic& piece, int chords) {
            const double step = 1.0 / std::max(chords, 1);
            for (int i = 1; i < chords; ++i)
                line(piece.at(i * step) - piece.acceleration(i * step) * (step * step / 12));
            line(piece.to);
        });
    }

    void arc(const Arc& arc, Point end) {
        cutter.cut(arc, 0, [&](double from, double to, int chords) {
            const double step = (to - from) / std::max(chords, 1);
            const Point turn = heading(step);
            Point unit = heading(from) * (1 + step * step / 12);
            for (int i = 1; i < chords; ++i) {
                unit = turned(unit, turn);
                line(arc.centre + arc.u * unit.x + arc.v * unit.y);
            }
            line(to == arc.sweep ? end : arc.at(to));
        });
    }
};

}  // namespace

void flatten(const Path& path, const Detail& detail, Outline& outline) {
    outline.clear();
    Flattener flattener{{outline}, CurveCutter(detail)};
    path.visit(flattener);
    outline.end_contour(false);
}

}  // namespace scanfill
