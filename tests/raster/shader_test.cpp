#include <fmt/core.h>

#include <functional>

#include "tests/support/catch.hpp"
#include "tests/support/picture.hpp"

namespace scanfill::test {
namespace {

// Of a 200x100 rectangle at 30,20, against the share of white that each of its points should have.
double largest_gradient_error(const std::string& paint, const std::function<double(Point)>& share) {
    const Picture picture = render("rect 30 20 200 100 fill='" + paint + "'", {250, 130});
    double largest = 0;
    for (int y = 0; y < 100; ++y) {
        for (int x = 0; x < 200; ++x) {
            const double expected = 255 * std::clamp(share({x + 0.5, y + 0.5}), 0.0, 1.0);
            largest = std::max(largest, std::abs(picture.level(30 + x, 20 + y) - expected));
        }
    }
    return largest;
}

}  // namespace

TEST_CASE("linear gradients lie as in CSS") {
    const auto error = [](const std::string& inner, const std::function<double(Point)>& share) {
        return largest_gradient_error("linear-gradient(" + inner + ")", share);
    };
    CHECK(error("black, white", [](Point p) { return p.y / 100; }) < 1);
    CHECK(error("to left, black, white", [](Point p) { return 1 - p.x / 200; }) < 1);
    CHECK(error("to bottom right, black, white", [](Point p) { return (p.x / 200 + p.y / 100) / 2; }) < 1);
    CHECK(error("45deg, black, white", [](Point p) { return (p.x + 100 - p.y) / 300; }) < 1);
    CHECK(error("90deg, black 50px, white, black 75%", [](Point p) { return 1 - std::abs(p.x - 100) / 50; }) < 1);
    CHECK(error("90deg, black 37%, white 10%", [](Point p) { return p.x > 74 ? 1 : 0; }) == 0);
    // Premultiplied: no grey from the black of `transparent`.
    CHECK(error("transparent, white", [](Point p) { return p.y / 100; }) < 1);
}

TEST_CASE("radial gradients lie as in CSS") {
    const auto error = [](const std::string& inner, Point centre, Point radii) {
        return largest_gradient_error("radial-gradient(" + inner + "black, white)", [=](Point p) {
            return std::hypot((p.x - centre.x) / radii.x, (p.y - centre.y) / radii.y);
        });
    };
    CHECK(error("", {100, 50}, Point{100, 50} * std::sqrt(2.0)) < 1);
    CHECK(error("circle closest-side, ", {100, 50}, {50, 50}) < 1);
    CHECK(error("circle at 20% 10px, ", {40, 10}, Point{1, 1} * std::hypot(160, 90)) < 1);
    CHECK(error("30px 50% at right top, ", {200, 0}, {30, 50}) < 1);
}

TEST_CASE("a slow gradient shows no bands") {
    const Picture picture = render("background 'linear-gradient(to right, #101010, #181818)'", {1920, 16});
    for (int left = 0; left < 1920; left += 16) {
        double sum = 0;
        for (int i = 0; i < 256; ++i) sum += picture.level(left + i % 16, i / 16);
        // Rounding alone would be off by up to half a level.
        CHECK(sum / 256 == Approx(16 + 8 * (left + 8) / 1920.0).margin(0.09));
    }
}

TEST_CASE("a canvas shows what was painted into it") {
    const std::array shapes{"circle 30.5 28 21 fill=#ff800090", "polygon 5,5 70,20.5 11,58 fill=teal",
                            "rect 40 0 99 9"};
    std::string direct = "background #335\ngroup id=g clip=0,0,75,0,75,60,0,60 translate=13,22\n";
    std::string painted = "background #335\ncanvas 13 22 75 60 id=c\n";
    for (const char* shape : shapes) {
        direct += fmt::format("{} parent=g\n", shape);
        painted += fmt::format("{} into=c\n", shape);
    }
    CHECK(largest_difference(render(painted, {100, 100}), render(direct, {100, 100})) <= 1);
}

TEST_CASE("opaque pictures fade into each other, on whole tiles or not") {
    const int shift = GENERATE(0, 5);
    const std::string front = GENERATE("set b opacity=0.3\n", "group id=g opacity=0.3\nset b parent=g\n");
    const std::string between = GENERATE("", "rect 20 20 50 50 fill=#00000001 z=-1\n");
    const Picture picture = render(fmt::format("canvas -{0} 0 128 96 id=a z=-2\ncanvas 0 -{0} 128 96 id=b\n", shift) +
                                       "rect 0 0 128 96 into=a fill='linear-gradient(90deg,#000,#0f0)'\n"
                                       "rect 0 0 128 96 into=b fill='linear-gradient(#000,#0f0)'\n" +
                                       front + between,
                                   {120, 90});
    for (int y = 0; y < 90; ++y) {
        for (int x = 0; x < 120; ++x) {
            const double expected = 255 * (0.7 * (x + shift + 0.5) / 128 + 0.3 * (y + shift + 0.5) / 96);
            REQUIRE(picture.level(x, y) == Approx(expected).margin(2));
        }
    }
}

TEST_CASE("a canvas is interpolated when it grows and averaged when it shrinks") {
    std::string stripes = "canvas 0 0 96 96 id=c origin=0,0\n";
    for (int x = 0; x < 96; x += 2) stripes += fmt::format("rect {} 0 1 96 into=c\n", x);
    CHECK(render(stripes + "set c scale=0.25", {24, 24}).count({128, 128, 128}) == 24 * 24);
    CHECK(render(stripes + "set c translate=0.25,0", {96, 96}).level(40, 40) == 191);

    const Picture grown = render(stripes + "set c scale=4", {96, 96});
    for (int x = 2; x < 90; ++x) {
        const double from_white = std::abs(std::remainder((x + 0.5) / 4 - 0.5, 2));
        CHECK(grown.level(x, 50) == Approx(255 * (1 - from_white)).margin(0.6));
    }
    const Picture turned = render(stripes + "set c rotate=90 translate=96,0", {96, 96});
    for (int y = 0; y < 96; ++y) CHECK(turned.level(50, y) == (y % 2 == 0 ? 255 : 0));
}

}  // namespace scanfill::test
