#include "core/geometry/path.hpp"

#include <numbers>

namespace scanfill {
namespace {

struct BoundsVisitor {
    Box box;

    void move(Point to) { box.add(to); }
    void line(Point to) { box.add(to); }
    void close() {}

    void cubic(Point from, Point first, Point second, Point to) {
        box.add(to);
        for (const auto axis : {&Point::x, &Point::y}) {
            // The roots of the derivative, a t^2 + 2 b t + c, in the form that survives a = 0.
            const double a = to.*axis - from.*axis + 3 * (first.*axis - second.*axis);
            const double b = from.*axis - 2 * first.*axis + second.*axis;
            const double c = first.*axis - from.*axis;
            const double q = -(b + std::copysign(std::sqrt(b * b - a * c), b));
            for (const double t : {q / a, c / q}) {
                if (!(t > 0 && t < 1)) continue;
                const Point middle = lerp(first, second, t);
                box.add(lerp(lerp(lerp(from, first, t), middle, t), lerp(middle, lerp(second, to, t), t), t));
            }
        }
    }

    void arc(const Arc& arc, Point to) {
        box.add(to);
        for (const auto axis : {&Point::x, &Point::y}) {
            const double extreme = std::atan2(arc.v.*axis, arc.u.*axis);
            for (int half_turns = 0; half_turns < 3; ++half_turns) {
                const double angle = extreme + half_turns * std::numbers::pi;
                if (angle > 0 && angle < arc.sweep) box.add(arc.at(angle));
            }
        }
    }
};

}  // namespace

Path Path::ellipse(Point centre, double radius_x, double radius_y) {
    Path path;
    const Point start = centre + Point{radius_x, 0};
    path.move_to(start);
    path.arc_to({centre, {radius_x, 0}, {0, radius_y}, 2 * std::numbers::pi}, start);
    path.close();
    return path;
}

void Path::move_to(Point to) {
    verbs_.push_back(Verb::move);
    points_.push_back(to);
}

void Path::line_to(Point to) {
    verbs_.push_back(Verb::line);
    points_.push_back(to);
}

void Path::cubic_to(Point first_control, Point second_control, Point to) {
    verbs_.push_back(Verb::cubic);
    points_.insert(points_.end(), {first_control, second_control, to});
}

void Path::arc_to(const Arc& arc, Point to) {
    verbs_.push_back(Verb::arc);
    points_.insert(points_.end(), {arc.centre, arc.u, arc.v, {arc.sweep, 0}, to});
}

void Path::close() {
    verbs_.push_back(Verb::close);
}

Box Path::bounds() const {
    BoundsVisitor visitor;
    visit(visitor);
    return visitor.box;
}

}  // namespace scanfill
