#include <fmt/core.h>

#include <numbers>

#include "tests/support/catch.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/random.hpp"

namespace scanfill::test {

TEST_CASE("polygons on whole pixels have their areas") {
    const std::string mode = GENERATE(" antialias=on", " antialias=off");
    const auto area = [&](const std::string& points) { return render("polygon " + points + mode, {300, 300}).area(); };
    CHECK(area("50,50 200,50 250,150 200,250 50,250 100,150") == Approx(30000).margin(0.5));
    CHECK(area("100,150 50,250 200,250 250,150 200,50 50,50") == Approx(30000).margin(0.5));
    CHECK(area("0,0 30,0 30,30 20,30 20,10 10,10 10,30 0,30") == 700);
    CHECK(area("2,6 12,6 12,12 8,12 8,8 4,8 2,8") == 36);
    CHECK(area("6,20 14,20 13,20") == 0);
    CHECK(area("6,20 14,25 / 1,1") == 0);
}

TEST_CASE("rings that are wound oppositely and share an edge leave no seam") {
    const std::string mode = GENERATE("", " antialias=off", " rule=evenodd");
    const Picture square = render("polygon 0,0 49,49 0,49 / 0,0 49,49 49,0" + mode, {64, 64});
    CHECK(square.count({255, 255, 255}) == 2401);
    CHECK(square.area() == 2401);
}

TEST_CASE("rings that share only part of an edge leave no seam") {
    // The first ring runs clockwise, the second anticlockwise; they meet along x = 20.5.
    const Picture shape = render("polygon 4,4 20.5,4 20.5,30 4,30 / 20.5,10 20.5,40 40,40 40,10", {64, 64});
    for (int y = 10; y < 30; ++y) CHECK(shape.level(20, y) == 255);
    CHECK(shape.area() == Approx(16.5 * 26 + 19.5 * 30).margin(0.1));
}

TEST_CASE("a ring given twice is nothing under evenodd and itself under nonzero") {
    Random random(1);
    const Size size{90, 70};
    for (int round = 0; round < 50; ++round) {
        const Ring ring = random.star(random.integer(3, 30), random.point(size.box()), 5, 50);
        const std::string twice = "polygon " + points_text({ring, ring});
        CAPTURE(twice);
        CHECK(render(twice + "rule=evenodd", size).area() == 0);
        CHECK(largest_difference(render(twice, size), render("polygon " + points_text({ring}), size)) == 0);
    }
}

TEST_CASE("the slices of a pie paint each pixel once without antialiasing") {
    const Point centre = GENERATE(Point{50, 50}, Point{50.5, 50.5}, Point{49.3, 51.7});
    Ring rim;
    for (int i = 0; i < 12; ++i) {
        rim.push_back(centre + Point{std::cos(i * std::numbers::pi / 6), std::sin(i * std::numbers::pi / 6)} * 45);
    }
    const std::string style = "antialias=off fill=#ffffff80\n";
    std::string slices;
    for (int i = 0; i < 12; ++i) slices += "polygon " + points_text({{centre, rim[i], rim[(i + 1) % 12]}}) + style;
    const Picture pie = render(slices, {100, 100});
    CHECK(pie == render("polygon " + points_text({rim}) + style, {100, 100}));
    CHECK(pie.count({128, 128, 128}) == Approx(3 * 45 * 45).margin(30));
    CHECK(pie.count({128, 128, 128}) + pie.count({0, 0, 0}) == 100 * 100);
}

TEST_CASE("a huge triangle's diagonal runs through the pixel corners") {
    const Picture smooth = render("polygon -1e9,-1e9 1e9,1e9 -1e9,1e9", {200, 150});
    const Picture hard = render("polygon -1e9,-1e9 1e9,1e9 -1e9,1e9 antialias=off", {200, 150});
    for (int i = 1; i < 150; ++i) {
        CHECK(smooth.level(i - 1, i) == 255);
        CHECK(smooth.level(i, i) == 128);
        CHECK(smooth.level(i + 1, i) == 0);
        CHECK(hard.level(i - 1, i) == 255);
        CHECK(hard.level(i, i) == 0);
    }
}

TEST_CASE("ellipses have their areas, and a huge one is right where it is seen") {
    for (const double radius : {0.8, 2.5, 10.0, 47.3, 140.0}) {
        const double area = std::numbers::pi * radius * radius;
        CHECK(render(fmt::format("circle 150.2 149.7 {}", radius), {300, 300}).area() ==
              Approx(area).margin(0.03 + radius / 100));
        CHECK(render(fmt::format("ellipse 150 150 {} {}", radius, radius / 2), {300, 300}).area() ==
              Approx(area / 2).margin(0.03 + radius / 100));
    }
    CHECK(render("circle 50 1e9 999999980", {100, 100}).area() == Approx(8000).margin(5));
    CHECK(render("circle 50 50 0\nellipse 50 50 0 20\nrect 5.5 5 0 20\nrect 5 5.5 20 0", {100, 100}).area() == 0);
}

TEST_CASE("colours blend source-over") {
    Random random(2);
    for (int round = 0; round < 100; ++round) {
        std::string scene = "background #204060\n";
        std::array<double, 3> expected{0x20, 0x40, 0x60};
        for (int layer = random.integer(1, 40); layer > 0; --layer) {
            const std::array color{random.integer(0, 255), random.integer(0, 255), random.integer(0, 255)};
            const int alpha = random.integer(0, round % 2 == 0 ? 255 : 20);
            // Some cover the pixel's whole tile and some only part of it.
            scene += fmt::format("rect 0 0 {} 40 fill=#{:02x}{:02x}{:02x}{:02x}\n", random.chance(0.5) ? 40 : 25,
                                 color[0], color[1], color[2], alpha);
            for (std::size_t i = 0; i < 3; ++i) expected[i] += (color[i] - expected[i]) * alpha / 255;
        }
        const Color found = render(scene, {48, 48}).at(20, 20);
        CHECK(found.red == Approx(expected[0]).margin(0.9));
        CHECK(found.green == Approx(expected[1]).margin(0.9));
        CHECK(found.blue == Approx(expected[2]).margin(0.9));
    }
}

TEST_CASE("opaque colours reach the screen unchanged") {
    for (int level = 0; level < 256; ++level) {
        const auto value = static_cast<std::uint8_t>(level);
        const Picture picture =
            render(fmt::format("background rgb({1},{1},{1})\nrect 3 3 40 40 fill=rgb({0},{0},{0})", level, 255 - level),
                   {50, 50});
        CHECK(picture.count({value, value, value}) == 1600);
    }
}

}  // namespace scanfill::test
