#include "core/geometry/flatten.hpp"

#include <numbers>

#include "core/geometry/transform.hpp"

namespace scanfill {
namespace {

// A curve that needs more chords is halved, and each half checked against the view.
constexpr double most_even_chords = 64;
// Past this a double has no more digits to give.
constexpr int most_halvings = 48;

class Flattener {
public:
    Flattener(const Detail& detail, Outline& outline) : detail_(detail), outline_(outline) {}

    void move(Point to) {
        outline_.end_contour(false);
        line(to);
    }
    void line(Point to) { outline_.points.push_back(to); }
    void close() { outline_.end_contour(true); }

    void cubic(Point from, Point first, Point second, Point to, int halvings = 0) {
        // Wang's bound on the error of evenly spaced chords.
        const double bend = std::max(length(from - first * 2 + second), length(first - second * 2 + to));
        const double chords = std::ceil(std::sqrt(0.75 * bend / detail_.tolerance));
        if (chords <= most_even_chords) {
            const Point c = (first - from) * 3;
            const Point b = (second - first) * 3 - c;
            const Point a = to - from - c - b;
            for (int i = 1; i < chords; ++i) {
                const double t = i / chords;
                line(((a * t + b) * t + c) * t + from);
            }
        } else if (halvings < most_halvings && in_view({from, first, second, to})) {
            const Point middle = lerp(first, second, 0.5);
            const Point near = lerp(from, first, 0.5);
            const Point far = lerp(second, to, 0.5);
            const Point before = lerp(near, middle, 0.5);
            const Point after = lerp(middle, far, 0.5);
            cubic(from, near, before, lerp(before, after, 0.5), halvings + 1);
            cubic(lerp(before, after, 0.5), after, far, to, halvings + 1);
            return;
        }
        line(to);
    }

    void arc(const Arc& arc, Point to) {
        const double radius = Transform{arc.u, arc.v, {}}.largest_scale();
        arc_part(arc, std::min(std::sqrt(8 * detail_.tolerance / radius), 0.5), 0, arc.sweep, 0);
        outline_.points.back() = to;
    }

private:
    bool in_view(std::initializer_list<Point> hull) const {
        Box box;
        for (const Point point : hull) box.add(point);
        return box.touches(detail_.view);
    }

    void arc_part(const Arc& arc, double longest_step, double from, double to, int halvings) {
        const double sweep = to - from;
        const double chords = std::max(std::ceil(sweep / longest_step), 1.0);
        if (chords <= most_even_chords) {
            // The inner corners lie a little outside the curve, so that the chords enclose its true area.
            const double step = sweep / chords;
            const Point turn{std::cos(step), std::sin(step)};
            Point unit = Point{std::cos(from), std::sin(from)} * (1 + step * step / 12);
            for (int i = 1; i < chords; ++i) {
                unit = {unit.x * turn.x - unit.y * turn.y, unit.x * turn.y + unit.y * turn.x};
                line(arc.centre + arc.u * unit.x + arc.v * unit.y);
            }
        } else if (halvings < most_halvings && (sweep > std::numbers::pi / 2 || arc_in_view(arc, from, to))) {
            arc_part(arc, longest_step, from, from + sweep / 2, halvings + 1);
            arc_part(arc, longest_step, from + sweep / 2, to, halvings + 1);
            return;
        }
        line(arc.at(to));
    }

    bool arc_in_view(const Arc& arc, double from, double to) const {
        const Point tangents_meet = lerp(arc.centre, arc.at((from + to) / 2), 1 / std::cos((to - from) / 2));
        return in_view({arc.at(from), tangents_meet, arc.at(to)});
    }

    const Detail& detail_;
    Outline& outline_;
};

}  // namespace

void flatten(const Path& path, const Detail& detail, Outline& outline) {
    outline.clear();
    Flattener flattener(detail, outline);
    path.visit(flattener);
    outline.end_contour(false);
}

}  // namespace scanfill
