#include <fmt/core.h>

#include <numbers>

#include "core/protocol/scene_file.hpp"
#include "core/scene/hit.hpp"
#include "core/scene/placement.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/random.hpp"

namespace scanfill::test {

TEST_CASE("a group's opacity applies to it as a whole") {
    const Picture picture = render(
        "background #000040\ngroup id=g opacity=0.25\nrect 0 0 60 60 fill=red parent=g\n"
        "rect 25 25 60 60 fill=lime parent=g\nrect 50 50 5 5 fill=white",
        {100, 100});
    CHECK(picture.at(10, 10) == Color{64, 0, 48});
    CHECK(picture.count({0, 64, 48}) == 3600 - 25);
    CHECK(picture.count({255, 255, 255}) == 25);
    CHECK(render("group id=a opacity=.5\ngroup id=b parent=a opacity=.5\nrect 0 0 9 9 parent=b", {9, 9})
              .count({64, 64, 64}) == 81);
    CHECK(render("rect 10 10 20 20 fill=red stroke=lime stroke-width=8 opacity=.5", {40, 40}).at(12, 12) ==
          Color{0, 128, 0});
}

TEST_CASE("transforms turn and grow about the centre of the box, or about the origin given") {
    const auto same = [](const std::string& transformed, const std::string& plain) {
        return render(transformed, {100, 100}) == render(plain, {100, 100});
    };
    CHECK(same("rect 10 20 40 20 rotate=90", "rect 20 10 20 40"));
    CHECK(same("rect 10 0 40 20 rotate=90 origin=0,0 translate=50,5", "rect 30 15 20 40"));
    CHECK(same("rect 20 20 10 10 scale=3,2", "rect 10 15 30 20"));
    CHECK(same("group id=g rotate=180\nrect 10 10 10 10 parent=g\nrect 40 30 20 20 parent=g",
               "rect 50 40 10 10\nrect 10 10 20 20"));
    CHECK(same("view 10 5\nrect 1 1 2 2", "rect 10 35 20 20"));
    CHECK(same("line 1 2 5 2 scale=10 origin=0,0", "rect 10 15 40 10"));
    CHECK(same("rect 0 0 50 50 scale=0", ""));
}

TEST_CASE("a curve is flattened at its final scale") {
    CHECK(render("view 2 2\ncircle 1 1 0.9", {400, 400}).area() == Approx(std::numbers::pi * 180 * 180).margin(2));
}

TEST_CASE("a clip is in the node's own coordinates") {
    CHECK(render("rect 0 0 50 50 clip=10,10,90,10,90,30,10,30 translate=5,7", {100, 100}) ==
          render("rect 15 17 40 20", {100, 100}));
    const Picture disc =
        render("group id=g clip='M20 50a30 30 0 0 0 60 0a30 30 0 0 0-60 0'\nrect 0 0 100 50 parent=g", {100, 100});
    CHECK(disc.area() == Approx(std::numbers::pi * 450).margin(1));
}

TEST_CASE("a pie in a seamless group has no hairlines") {
    const std::string fill = GENERATE("#ffffff", "#ffffff80");
    std::string slices;
    for (int i = 0; i < 12; ++i)
        slices += fmt::format("arc 50.3 49.6 45 {} {} fill={} parent=g\n", 30 * i + 7, 30 * i + 37, fill);
    const auto darkest = [&](const std::string& group) {
        const Picture pie = render(group + slices, {100, 100});
        int level = 255;
        for (int y = 20; y < 80; ++y) {
            for (int x = 20; x < 80; ++x) level = std::min(level, pie.level(x, y));
        }
        return level;
    };
    const int full = fill.size() == 7 ? 255 : 128;
    CHECK(darkest("group id=g seamless=on\n") == full);
    CHECK(darkest("group id=g\n") < full - 10);
}

TEST_CASE("translucent shapes in a seamless group still blend where they overlap") {
    const std::string shapes = "rect 0 0 30 30 fill=red parent=g\nrect 5 5 30 30 fill=#0000ff80 parent=g";
    CHECK(render("group id=g seamless=on\n" + shapes, {40, 40}).at(10, 10) == Color{127, 0, 128});
}

TEST_CASE("hit names the top named node that paints at a point") {
    const Scene scene = *load_scene(
        "rect 0 0 100 100 id=floor\ncircle 50 50 20 id=ring stroke=red stroke-width=6 z=2\nrect 40 40 40 20 id=bar\n"
        "rect 0 0 100 100\nrect 0 0 100 100 id=hidden visible=off\n"
        "group id=button translate=80,80 clip=0,0,10,0,10,10,0,10\nrect 0 0 20 20 parent=button");
    const auto id_at = [&](Point point) {
        const std::optional<Slot> slot = hit(scene, point);
        return slot ? scene.entry(*slot).node->id : "nothing";
    };
    CHECK(id_at({70, 50}) == "ring");
    CHECK(id_at({50, 50}) == "bar");
    CHECK(id_at({0, 0}) == "floor");
    CHECK(id_at({85, 85}) == "button");
    CHECK(id_at({95, 95}) == "floor");
    CHECK(id_at({100, 50}) == "nothing");
    CHECK(scene_box(scene, *scene.find("button")) == Box{80, 80, 100, 100});
}

}  // namespace scanfill::test
