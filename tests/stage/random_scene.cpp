#include "tests/stage/random_scene.hpp"

#include <fmt/core.h>

namespace scanfill::test {
namespace {

const char* one_of(Random& random, std::initializer_list<const char*> choices) {
    return choices.begin()[random.integer(0, static_cast<int>(choices.size()) - 1)];
}

std::string random_paint(Random& random) {
    if (random.chance(0.8)) return random.color();
    const std::string stops =
        fmt::format("{},{} {}%,{}", random.color(), random.color(), random.integer(0, 100), random.color());
    if (random.chance(0.5)) return fmt::format("'linear-gradient({}deg,{})'", random.integer(0, 359), stops);
    return fmt::format("'radial-gradient({})'", stops);
}

std::string random_geometry(Random& random, Size size) {
    const Point at = random.point(size.box().grown(10));
    const double extent = random.chance(0.3) ? random.real(20, 150) : random.real(1, 20);
    const Box around = Box{at.x, at.y, at.x, at.y}.grown(extent);
    const Ring ring = random.tangle(5, around);
    switch (random.integer(0, 9)) {
        case 0: return fmt::format("rect {} {} {} {}", at.x, at.y, extent, random.real(0, 90));
        case 1: return fmt::format("rect {} {} {} 30 radius={}", at.x, at.y, extent, random.real(0, 20));
        case 2: return fmt::format("ellipse {} {} {} {}", at.x, at.y, extent, random.real(0, 40));
        case 3: return fmt::format("arc {} {} {} 10 {}", at.x, at.y, extent, random.real(-400, 400));
        case 4: return fmt::format("line {} {} {} {}", at.x, at.y, ring[0].x, ring[0].y);
        case 5: return "polyline " + points_text({ring});
        case 6: return fmt::format("path M {} C {}", points_text({{at}}), points_text({random.tangle(6, around)}));
        case 7: return "polygon " + points_text({random.tangle(3, around)});
        case 8: return "polygon " + points_text({random.tangle(random.integer(4, 40), around)});
        default: return "polygon " + points_text({ring, ring, random.tangle(4, around)});
    }
}

// One that every node takes.
std::string random_attribute(Random& random, Size size) {
    const Point at = random.point(size.box());
    switch (random.integer(0, 8)) {
        case 0: return fmt::format("z={}", random.integer(-2, 2));
        case 1: return fmt::format("visible={}", random.chance(0.7));
        case 2: return fmt::format("opacity={}", one_of(random, {"0", "0.3", "0.8", "1"}));
        case 3: return fmt::format("translate={},{}", random.integer(-20, 20), random.integer(-20, 20));
        case 4: return fmt::format("translate={},{}", random.real(-20, 20), random.real(-20, 20));
        case 5:
            return fmt::format("rotate={}", random.chance(0.5) ? random.real(-180, 180) : 90 * random.integer(0, 1));
        case 6: return fmt::format("scale={}", one_of(random, {"1", "0.3", "1.7", "-1,0.8"}));
        case 7: return fmt::format("origin={},{}", at.x, at.y);
        default: return fmt::format("clip='{}'", points_text({random.star(7, at, 40, 160)}));
    }
}

std::string random_group(Random& random) {
    return random.chance(0.2) ? "root" : fmt::format("g{}", random.integer(0, 7));
}

std::string random_canvas_change(Random& random, Size size) {
    const int id = random.integer(0, 2);
    const int x = random.integer(0, 60);
    const int y = random.integer(0, 40);
    switch (random.integer(0, 9)) {
        case 0:
            return fmt::format("canvas {} {} {} 70 id=c{} parent={}", x, y, 90 + 6 * random.integer(0, 1), id,
                               random_group(random));
        case 3: return fmt::format("rect 0 0 99 99 into=c{} fill='linear-gradient(70deg,red,#{:03x})'", id, x * y);
        case 1: return fmt::format("flood c{} {} {} fill={} tolerance=40", id, x, y, random_paint(random));
        case 2:
            return random.chance(0.2) ? fmt::format("clear c{}", id)
                                      : fmt::format("set c{} {}", id, random_attribute(random, size));
        default: return fmt::format("{} into=c{}", random_shape(random, {90, 70}), id);
    }
}

// Faces share their names with other shapes, so that each replaces the other.
std::string random_depth_change(Random& random, Size size) {
    if (random.chance(0.25)) {
        return fmt::format("set g{} {}={}", random.integer(0, 7), one_of(random, {"depth", "depth", "antialias"}),
                           random.chance(0.8));
    }
    const Point at = random.point(size.box());
    std::string face = "face";
    for (const Point point : random.tangle(random.integer(3, 5), Box{at.x, at.y, at.x, at.y}.grown(50)))
        face += fmt::format(" {},{},{}", point.x, point.y, random.real(-30, 30));
    if (random.chance(0.3)) face += fmt::format(" stroke={} stroke-width=5 join=round", random.color());
    if (random.chance(0.3)) face += " antialias=off";
    if (random.chance(0.3)) face += " " + random_attribute(random, size);
    return fmt::format("{} fill={} id=n{} parent={}", face, random.color(), random.integer(0, 60),
                       random_group(random));
}

std::string random_group_change(Random& random, Size size) {
    const int id = random.integer(0, 7);
    switch (random.integer(0, 19)) {
        case 0: return fmt::format("{} g{}", one_of(random, {"remove", "clear"}), id);
        case 1: return fmt::format("set g{} parent={}", id, random_group(random));
        case 2: return fmt::format("set g{} seamless={}", id, random.chance(0.5));
        case 3: return fmt::format("set root {}", one_of(random, {"opacity=0.6", "opacity=1", "rotate=5", "rotate=0"}));
        case 4: return one_of(random, {"view 0 0", "view 0 0", "view 150 140"});
        case 5: return fmt::format("{} id=g{}", random_shape(random, size), id);
        default:
            if (random.chance(0.5)) return fmt::format("group id=g{} depth={}", id, random.chance(0.5));
            return fmt::format("set g{} {}", id, random_attribute(random, size));
    }
}

}  // namespace

std::string random_shape(Random& random, Size size) {
    std::string shape = random_geometry(random, size);
    if (random.chance(0.8)) shape += " fill=" + random_paint(random);
    if (random.chance(0.3)) {
        shape += fmt::format(" stroke={} stroke-width={} join={} cap={}", random_paint(random), random.real(0, 12),
                             one_of(random, {"miter", "round", "bevel"}), one_of(random, {"butt", "round", "square"}));
        if (random.chance(0.3)) shape += " dash=7,4";
    }
    if (random.chance(0.3)) shape += " rule=evenodd";
    if (random.chance(0.15)) shape += " antialias=off";
    if (random.chance(0.4)) shape += " " + random_attribute(random, size);
    return shape;
}

std::string random_change(Random& random, Size size) {
    const int id = random.integer(0, 60);
    switch (random.integer(0, 18)) {
        case 0: return fmt::format("remove n{}", id);
        case 1: return fmt::format("set n{} {}", id, random_attribute(random, size));
        case 2: return fmt::format("set n{} x={}", id, random.real(-20, size.width));
        case 3: return fmt::format("set n{} parent={}", id, random_group(random));
        case 4: return random.chance(0.01) ? "clear" : fmt::format("set n{} fill={}", id, random_paint(random));
        case 5:
            return random.chance(0.1) ? "background " + random_paint(random)
                                      : random_shape(random, size) + " parent=" + random_group(random);
        case 6:
        case 7: return random_canvas_change(random, size);
        case 8:
        case 9:
        case 10: return random_group_change(random, size);
        case 11:
        case 12:
        case 13: return random_depth_change(random, size);
        default: return fmt::format("{} id=n{} parent={}", random_shape(random, size), id, random_group(random));
    }
}

}  // namespace scanfill::test
