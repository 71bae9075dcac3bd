#include "core/geometry/path.hpp"

#include <numbers>

#include "core/geometry/transform.hpp"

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
    path.verbs_.reserve(3);
    path.points_.reserve(6);
    const Point start = centre + Point{radius_x, 0};
    path.move_to(start);
    path.arc_to({centre, {radius_x, 0}, {0, radius_y}, 2 * std::numbers::pi}, start);
    path.close();
    return path;
}

Path Path::rounded_rectangle(const Box& box, double radius) {
    radius = std::max(std::min({radius, box.width() / 2, box.height() / 2}), 0.0);
    const Box centres = box.grown(-radius);
    Path path;
    path.verbs_.reserve(10);
    path.points_.reserve(25);
    Point outward{0, -radius};
    path.move_to(Point{centres.left, centres.top} + outward);
    for (const Point centre : {Point{centres.right, centres.top}, Point{centres.right, centres.bottom},
                               Point{centres.left, centres.bottom}, Point{centres.left, centres.top}}) {
        const Point onward{-outward.y, outward.x};
        path.line_to(centre + outward);
        if (radius > 0) path.arc_to({centre, outward, onward, std::numbers::pi / 2}, centre + onward);
        outward = onward;
    }
    path.close();
    return path;
}

Path Path::circular_arc(Point centre, double radius, double from_degrees, double to_degrees, bool as_pie) {
    const double degrees = std::min(std::abs(to_degrees - from_degrees), 360.0);
    const bool is_whole = degrees == 360;
    const auto spoke = [&](double angle) { return Transform::rotation(angle).vector({0, -radius}); };
    const Point u = spoke(from_degrees);
    const Point v = Point{-u.y, u.x} * (to_degrees < from_degrees ? -1 : 1);
    Path path;
    path.move_to(centre + u);
    path.arc_to({centre, u, v, degrees * (std::numbers::pi / 180)}, centre + (is_whole ? u : spoke(to_degrees)));
    if (as_pie && !is_whole) path.line_to(centre);
    if (as_pie || is_whole) path.close();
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
