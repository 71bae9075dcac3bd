#include <fmt/core.h>

#include "core/geometry/outline.hpp"
#include "tests/raster/reference.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/picture.hpp"

namespace scanfill::test {
namespace {

// In levels, for rings that neither cross nor touch; all but the first are holes.
double largest_area_error(const Picture& picture, const std::vector<Ring>& rings) {
    double largest = 0;
    for (int y = 0; y < picture.size().height; ++y) {
        for (int x = 0; x < picture.size().width; ++x) {
            double area = area_in_pixel(rings[0], x, y);
            for (std::size_t hole = 1; hole < rings.size(); ++hole) area -= area_in_pixel(rings[hole], x, y);
            largest = std::max(largest, std::abs(255 * area - picture.level(x, y)));
        }
    }
    return largest;
}

}  // namespace

TEST_CASE("without antialiasing a pixel is filled when its centre is inside") {
    Random random(3);
    const Size size{75, 53};
    for (int round = 0; round < 400; ++round) {
        std::vector<Ring> rings(random.integer(1, 3));
        for (Ring& ring : rings) {
            ring = random.tangle(random.integer(3, 24), size.box().grown(25));
            // On a grid of half pixels, many centres lie exactly on edges and vertices.
            if (round % 2 == 0) {
                for (Point& point : ring) point = Point{std::round(point.x / 3), std::round(point.y / 3)} * 2.5;
            }
        }
        const FillRule rule = random.chance(0.5) ? FillRule::nonzero : FillRule::evenodd;
        const std::string command = fmt::format("polygon {} antialias=off rule={}", points_text(rings),
                                                rule == FillRule::nonzero ? "nonzero" : "evenodd");
        const Picture picture = render(command, size);
        int wrong = 0;
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const int winding = winding_number(rings, {x + 0.5, y + 0.5});
                const bool inside = rule == FillRule::nonzero ? winding != 0 : winding % 2 != 0;
                wrong += picture.level(x, y) != (inside ? 255 : 0) ? 1 : 0;
            }
        }
        CAPTURE(command);
        REQUIRE(wrong == 0);
    }
}

TEST_CASE("each pixel of a simple polygon has its exact area") {
    Random random(4);
    const Size size{61, 45};
    for (int round = 0; round < 120; ++round) {
        const Point centre = random.point(size.box());
        const double radius = round % 3 == 0 ? random.real(0.5, 4) : random.real(5, 70);
        std::vector<Ring> rings{random.star(random.integer(3, 50), centre, radius / 2, radius)};
        if (rings[0].size() > 8) {
            rings.push_back(random.star(5, centre, radius / 8, radius / 3));
            std::ranges::reverse(rings[1]);
        }
        const std::string command = "polygon " + points_text(rings) + (round % 2 == 0 ? "rule=evenodd" : "");
        CAPTURE(command);
        REQUIRE(largest_area_error(render(command, size), rings) < 1);
    }
}

TEST_CASE("long edges that are nearly level or upright have exact areas") {
    Random random(5);
    for (const Size size : {Size{16384, 5}, Size{5, 16384}}) {
        const Ring ring{random.point({0, 0, 2, 2}), Point{size.width - 0.3, size.height - 2.6},
                        Point{size.width - 2.8, size.height - 0.4}};
        CHECK(largest_area_error(render("polygon " + points_text({ring}), size), {ring}) < 1.5);
    }
}

TEST_CASE("each pixel of a rectangle has its exact area") {
    Random random(6);
    const Size size{50, 37};
    for (int round = 0; round < 200; ++round) {
        const Point at = random.point(size.box().grown(10));
        const Point extent = random.point(round % 2 == 0 ? Box{0, 0, 2, 2} : Box{0, 0, 60, 60});
        const Ring ring{at, at + Point{extent.x, 0}, at + extent, at + Point{0, extent.y}};
        const std::string command = fmt::format("rect {} {} {} {}", at.x, at.y, extent.x, extent.y);
        CAPTURE(command);
        REQUIRE(largest_area_error(render(command, size), {ring}) < 0.7);
    }
}

}  // namespace scanfill::test
