// A picture does not depend on how it was drawn.
#include <fmt/core.h>

#include "core/protocol/session.hpp"
#include "core/raster/simd.hpp"
#include "core/scene/stage.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/random.hpp"

namespace scanfill::test {
namespace {

std::string random_shape(Random& random, Size size) {
    const Point at = random.point(size.box().grown(10));
    const double extent = random.chance(0.3) ? random.real(20, 150) : random.real(1, 20);
    const Box around = Box{at.x, at.y, at.x, at.y}.grown(extent);
    std::string shape;
    switch (random.integer(0, 4)) {
        case 0: shape = fmt::format("rect {} {} {} {}", at.x, at.y, extent, random.real(0, 90)); break;
        case 1: shape = fmt::format("ellipse {} {} {} {}", at.x, at.y, extent, random.real(0, 40)); break;
        case 2: shape = "polygon " + points_text({random.tangle(3, around)}); break;
        case 3: shape = "polygon " + points_text({random.tangle(random.integer(4, 40), around)}); break;
        default:
            const Ring ring = random.tangle(5, around);
            shape = "polygon " + points_text({ring, ring, random.tangle(4, around)});
    }
    shape += " fill=" + random.color();
    if (random.chance(0.3)) shape += " rule=evenodd";
    if (random.chance(0.15)) shape += " antialias=off";
    if (random.chance(0.2)) shape += fmt::format(" z={}", random.integer(-2, 2));
    return shape;
}

std::string random_change(Random& random, Size size) {
    const int id = random.integer(0, 60);
    switch (random.integer(0, 9)) {
        case 0: return fmt::format("remove n{}", id);
        case 1: return fmt::format("set n{} z={}", id, random.integer(-2, 2));
        case 2: return fmt::format("set n{} x={}", id, random.real(-20, size.width));
        case 3: return fmt::format("set n{} visible={}", id, random.integer(0, 1));
        case 4: return random.chance(0.02) ? "clear" : fmt::format("set n{} fill={}", id, random.color());
        case 5: return random.chance(0.1) ? "background " + random.color() : random_shape(random, size);
        default: return fmt::format("{} id=n{}", random_shape(random, size), id);
    }
}

}  // namespace

TEST_CASE("every instruction set and thread count draws the same bytes") {
    Random random(8);
    for (const Size size : {Size{1, 1}, Size{17, 15}, Size{333, 211}, Size{1100, 97}, Size{256, 256}}) {
        std::string scene = "background #123\n";
        for (int i = 0; i < 300; ++i) scene += random_shape(random, size) + "\n";
        const Picture best = render(scene, size);
        CHECK(best.padding_is_untouched());
        for (const std::string_view name : usable_simd_names()) {
            REQUIRE(cap_simd(name));
            CAPTURE(name, size.width);
            CHECK(simd_name() == name);
            for (const int threads : {1, 2, 5}) CHECK((render(scene, size, threads) == best));
        }
        REQUIRE(cap_simd(""));
    }
    CHECK_FALSE(cap_simd("mmx"));
}

TEST_CASE("drawing only the damage gives the picture of a full redraw") {
    Random random(9);
    const Size size{203, 131};
    Scene scene;
    Session session(scene, {});
    Stage stage(size);
    Crew crew(2);
    Picture picture(size);
    for (int frame = 0; frame < 1500; ++frame) {
        for (int i = random.chance(0.05) ? 50 : 1; i > 0; --i)
            session.run(parse_command(random_change(random, size), {}));
        stage.draw(stage.show(scene.fork()), picture.surface(), crew);

        Stage fresh(size);
        Picture whole(size);
        fresh.draw(fresh.show(scene.fork()), whole.surface(), crew);
        CAPTURE(frame);
        REQUIRE((picture == whole));
    }
}

TEST_CASE("siblings paint by z and then by arrival") {
    const auto top = [](std::string_view scene) { return render(scene, {8, 8}).at(4, 4); };
    CHECK(top("rect 0 0 8 8 fill=red\nrect 0 0 8 8 fill=blue") == Color{0, 0, 255});
    CHECK(top("rect 0 0 8 8 fill=red z=1\nrect 0 0 8 8 fill=blue") == Color{255, 0, 0});
    CHECK(top("rect 0 0 8 8 id=a\nrect 0 0 8 8 fill=blue\nrect 0 0 8 8 id=a fill=red") == Color{0, 0, 255});
    CHECK(top("rect 0 0 8 8 fill=red\nrect 0 0 8 8 visible=off\nrect 0 0 8 8 fill=none") == Color{255, 0, 0});
}

}  // namespace scanfill::test
