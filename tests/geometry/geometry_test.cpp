#include <numbers>

#include "core/geometry/flatten.hpp"
#include "core/geometry/shape.hpp"
#include "core/geometry/transform.hpp"
#include "tests/support/catch.hpp"

namespace scanfill::test {

TEST_CASE("transforms compose, invert and turn clockwise") {
    CHECK(Transform::rotation(90)(Point{1, 0}) == Point{0, 1});
    CHECK(Transform::rotation(-450)(Point{1, 0}) == Point{0, -1});
    const Transform transform = Transform::translation({3, 4}) * Transform::rotation(30) * Transform::scaling(2, -5);
    CHECK(transform.largest_scale() == Approx(5));
    CHECK(length((*transform.inverse())(transform(Point{7, 9}))-Point{7, 9}) < 1e-12);
    CHECK_FALSE(Transform::scaling(0, 1).inverse());
}

TEST_CASE("the chords of a circle stay within the tolerance") {
    const double radius = GENERATE(0.3, 4.0, 90.0, 20000.0);
    Outline outline;
    flatten(Path::ellipse({}, radius, radius), {0.05, {-1e6, -1e6, 1e6, 1e6}}, outline);
    REQUIRE(outline.points.size() > 8);
    for (std::size_t i = 1; i < outline.points.size(); ++i) {
        for (const double t : {0.0, 0.5}) {
            REQUIRE(length(lerp(outline.points[i - 1], outline.points[i], t)) == Approx(radius).margin(0.05));
        }
    }
}

TEST_CASE("the bounds of a path hold its curves and no more") {
    Path path;
    path.move_to({0, 0});
    path.cubic_to({0, 8}, {10, 8}, {10, 0});
    CHECK(path.bounds() == Box{0, 0, 10, 6});
    const Box ellipse = Path::ellipse({5, 5}, 3, 2).bounds();
    CHECK(ellipse.width() == Approx(6));
    CHECK(ellipse.height() == Approx(4));
}

TEST_CASE("only edges that lie on each other without cancelling count as doubled") {
    const Outline same_way{{{0, 0}, {9, 3}, {0, 9}, {3, 1}, {6, 2}, {6, -5}}, {{3}, {6}}};
    const Outline cancelling{{{0, 0}, {9, 3}, {0, 9}, {6, 2}, {3, 1}, {6, -5}}, {{3}, {6}}};
    const Outline end_to_end{{{0, 0}, {3, 1}, {9, 3}, {0, 9}}, {{4}}};
    CHECK(Shape(same_way).doubled() == Box{3, 1, 6, 2});
    CHECK(Shape(cancelling).doubled().empty());
    CHECK(Shape(end_to_end).doubled().empty());
}

}  // namespace scanfill::test
