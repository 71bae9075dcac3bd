#include "core/color/css_gradient.hpp"

#include <cmath>

#include "tests/support/catch.hpp"

namespace scanfill {
namespace {

using Form = Gradient::Form;
using Extent = Gradient::Extent;

Gradient linear(const std::string& start) {
    return parse_css_gradient("linear-gradient(" + start + "red,blue)").value();
}

Gradient radial(const std::string& start) {
    return parse_css_gradient("Radial-Gradient(" + start + "red,blue)").value();
}

}  // namespace

TEST_CASE("a linear gradient has an angle, a side or a corner") {
    const auto [start, form, degrees] = GENERATE(table<std::string, Form, double>({
        {"", Form::angled, 180},
        {"45deg,", Form::angled, 45},
        {" -90DEG , ", Form::angled, 270},
        {"1.25turn,", Form::angled, 90},
        {"200grad,", Form::angled, 180},
        {"3.141592653589793rad,", Form::angled, 180},
        {"0,", Form::angled, 0},
        {"to top,", Form::angled, 0},
        {"to  Right,", Form::angled, 90},
        {"to bottom,", Form::angled, 180},
        {"to left,", Form::angled, 270},
        {"to top right,", Form::to_corner, 45},
        {"to right bottom,", Form::to_corner, 135},
        {"to bottom left,", Form::to_corner, 225},
        {"to left top,", Form::to_corner, 315},
    }));
    CAPTURE(start);
    CHECK(linear(start).form == form);
    CHECK(std::abs(linear(start).angle - degrees) < 1e-9);
    CHECK(linear(start).stops.size() == 2);
}

TEST_CASE("a radial gradient has a shape and a size") {
    const auto [start, form, extent, x, y] = GENERATE(table<std::string, Form, Extent, double, double>({
        {"", Form::ellipse, Extent::farthest_corner, 0, 0},
        {"circle,", Form::circle, Extent::farthest_corner, 0, 0},
        {"closest-side,", Form::ellipse, Extent::closest_side, 0, 0},
        {"closest-corner circle,", Form::circle, Extent::closest_corner, 0, 0},
        {"ellipse farthest-side at top,", Form::ellipse, Extent::farthest_side, 0, 0},
        {"30px,", Form::circle, Extent::given, 30, 30},
        {"30px circle at 0 0,", Form::circle, Extent::given, 30, 30},
        {"ellipse 25% 8px,", Form::ellipse, Extent::given, 50, 8},
    }));
    CAPTURE(start);
    const Gradient gradient = radial(start);
    CHECK(gradient.form == form);
    CHECK(gradient.extent == extent);
    CHECK(gradient.radius_x.along(200) == x);
    CHECK(gradient.radius_y.along(100) == y);
}

TEST_CASE("a radial gradient's centre, in a box of 200 by 100") {
    const auto [position, x, y] = GENERATE(table<std::string, double, double>({
        {"center", 100, 50},
        {"left", 0, 50},
        {"bottom", 100, 100},
        {"10px", 10, 50},
        {"top right", 200, 0},
        {"right top", 200, 0},
        {"center left", 0, 50},
        {"25% 40px", 50, 40},
        {"-5px bottom", -5, 100},
        {"right 10px", 200, 10},
        {"right 10px bottom 25%", 190, 75},
        {"top 5px left 7px", 7, 5},
    }));
    CAPTURE(position);
    const Gradient gradient = radial("at " + position + ',');
    CHECK(gradient.centre_x.along(200) == x);
    CHECK(gradient.centre_y.along(100) == y);
}

TEST_CASE("a stop has no position, one or two") {
    const auto stops = linear("rgb(1, 2, 3), rgb(4 5 6 / 0) 25%, #0f0 10px 150%, ").stops;
    REQUIRE(stops.size() == 6);
    CHECK(stops[0].color == Color{1, 2, 3});
    CHECK_FALSE(stops[0].position);
    CHECK(stops[1].color == Color{4, 5, 6, 0});
    CHECK(stops[1].position.value_or(Length{}).along(200) == 50);
    CHECK(stops[2].position.value_or(Length{}).along(200) == 10);
    CHECK(stops[3].position.value_or(Length{}).along(200) == 300);
    CHECK(stops[3].color == stops[2].color);
}

TEST_CASE("bad gradients are refused") {
    for (const std::string inside : {"",
                                     "red",
                                     "red,",
                                     ",red,blue",
                                     "red,,blue",
                                     "red,blue,",
                                     "red,bleu",
                                     "red 1em,blue",
                                     "red 1% 2% 3%,blue",
                                     "red 2e9px,blue",
                                     "red,50%,blue",
                                     "red,blue)",
                                     "to,red,blue",
                                     "to left right,red,blue",
                                     "to top top,red,blue",
                                     "to center,red,blue",
                                     "circle 5%,red,blue",
                                     "circle 1px 2px,red,blue",
                                     "ellipse 1px,red,blue",
                                     "-1px 2px,red,blue",
                                     "circle circle,red,blue",
                                     "at,red,blue",
                                     "at left right,red,blue",
                                     "at top 5px,red,blue",
                                     "45deg 1,red,blue",
                                     "nandeg,red,blue"}) {
        CAPTURE(inside);
        CHECK_FALSE(parse_css_gradient("linear-gradient(" + inside + ')'));
        CHECK_FALSE(parse_css_gradient("radial-gradient(" + inside + ')'));
    }
    CHECK_FALSE(parse_css_gradient("conic-gradient(red,blue)"));
}

TEST_CASE("a gradient may have as many stops as the limit, and no more") {
    std::string stops;
    for (std::size_t count = 2; count < max_gradient_stops; ++count) {
        stops += "teal,";
    }
    CHECK(linear(stops).stops.size() == max_gradient_stops);
    CHECK(parse_css_gradient("linear-gradient(" + stops + "red,red,red)").error().is_limit);
}

}  // namespace scanfill
