#include <numbers>

#include "core/geometry/flatten.hpp"
#include "core/geometry/path_data.hpp"
#include "core/geometry/shape.hpp"
#include "tests/support/catch.hpp"

namespace scanfill::test {
namespace {

Path path_of(std::string_view data) {
    return parse_path_data(data, 100'000).value();
}

Outline chords_of(const Path& path) {
    Outline outline;
    flatten(path, {flatness, {-1e4, -1e4, 1e4, 1e4}}, outline);
    return outline;
}

// Positive when clockwise.
double enclosed_area(const Path& path) {
    const std::vector<Point> points = chords_of(path).points;
    double twice = 0;
    for (std::size_t i = 2; i < points.size(); ++i) twice += cross(points[i - 1] - points[0], points[i] - points[0]);
    return twice / 2;
}

}  // namespace

TEST_CASE("short forms of path data mean what the long ones do") {
    const auto [brief, full] = GENERATE(table<std::string, std::string>({
        {"m1 2 3 4h5v-6", "M1 2L4 6L9 6L9 0"},
        {"\r\n M.5.5-1e1+2,\t3.,4 ", "M0.5 0.5L-10 2L3 4"},
        {"M1 1h2v2zl5 5ZZm1 1", "M1 1L3 1L3 3ZM1 1L6 6ZM2 2"},
        {"M0 0c1 2 3 4 5 5s4 4 5 5 1 1 2 0", "M0 0C1 2 3 4 5 5C7 6 9 9 10 10C11 11 11 11 12 10"},
        {"M0 0Q3 3 6 0t6 0S13 1 14 0", "M0 0C2 2 4 2 6 0C8-2 10-2 12 0C12 0 13 1 14 0"},
        {"M0 0L3 0T6 0", "M0 0L3 0Q3 0 6 0"},
        {"M0 0a-5 5 0 016 0", "M0 0A5 5 0 0 1 6 0"},
        {"M0 0A0 5 0 0 1 6 1e-999", "M0 0L6 0"},
    }));
    CHECK(path_of(brief) == path_of(full));
}

TEST_CASE("bad path data is refused with its place") {
    const auto [data, message] = GENERATE(table<std::string, std::string>({
        {"L1 2", "M to start the path at character 1"},
        {"M1 2L3", "a number at character 7, where it ends"},
        {"M1 2X3", "at character 5, not \"X3\""},
        {"M1 2z 3 4", "a command"},
        {"M1,,2", "a number at character 4"},
        {"M1 nan", "finite"},
        {"M1 -1e999", "finite"},
        {"M1 2e9", "at most 1e9 at character 4"},
        {"M0 0A1 1 0 2 0 5 5", "flag"},
        {"M0 0A1e-300 1 0 0 0 5 5", "radii"},
    }));
    const auto path = parse_path_data(data, 100);
    REQUIRE_FALSE(path);
    INFO(path.error().message);
    CHECK(path.error().message.find(message) != std::string::npos);
    CHECK_FALSE(path.error().is_limit);
}

TEST_CASE("path data has a limit on points") {
    CHECK(parse_path_data("M0 0 1 1 2 0z", 3));
    CHECK(parse_path_data("M0 0 1 1 2 0 3 3", 3).error().is_limit);
}

TEST_CASE("curves enclose their true areas") {
    constexpr double pi = std::numbers::pi;
    const double segment = 2500 * (pi / 4 - 0.5);
    const auto about = [](double area) { return Approx(area).margin(0.6); };
    CHECK(enclosed_area(path_of("M0 0A50 50 0 0 1 50 50")) == about(segment));
    CHECK(enclosed_area(path_of("M0 0A50 50 0 0 0 50 50")) == about(-segment));
    CHECK(enclosed_area(path_of("M0 0A50 50 0 1 1 50 50")) == about(2500 * pi - segment));
    CHECK(enclosed_area(path_of("M0 0A50 50 0 1 0 50 50")) == about(segment - 2500 * pi));
    CHECK(enclosed_area(path_of("M0 0A2 1 90 0 1 0 100")) == about(50 * 25 * pi / 2));
    CHECK(enclosed_area(path_of("M0 0Q50-100 100 0")) == about(100 * 50 * 2.0 / 3));
    CHECK(enclosed_area(Path::circular_arc({5, 5}, 40, 90, 0, true)) == about(-400 * pi));
    CHECK(enclosed_area(Path::circular_arc({5, 5}, 40, 10, 900, true)) == about(1600 * pi));
    CHECK(enclosed_area(Path::rounded_rectangle({0, 0, 100, 40}, 999)) == about(60 * 40 + 400 * pi));
}

TEST_CASE("arcs and rounded rectangles start where dashes should") {
    const Outline arc = chords_of(Path::circular_arc({50, 50}, 10, 0, 90, false));
    CHECK(arc.points.front() == Point{50, 40});
    CHECK(arc.points.back() == Point{60, 50});
    CHECK_FALSE(arc.contours.front().closed);
    const Outline rounded = chords_of(Path::rounded_rectangle({10, 20, 50, 60}, 4));
    CHECK(rounded.points[0] == Point{14, 20});
    CHECK(rounded.points[1] == Point{46, 20});
}

TEST_CASE("a shape knows where its stroke covers itself") {
    const auto retraced = [](std::string_view data) { return Shape(path_of(data)).retraced(); };
    CHECK(retraced("M0 0H9V9H0Z").empty());
    CHECK(retraced("M0 0H5H9").empty());
    CHECK(retraced("M0 0C0 5 9 5 9 0").empty());
    CHECK(retraced("M0 0H9H4") == Box{4, 0, 9, 0});
    CHECK(retraced("M0 0H9Z") == Box{0, 0, 9, 0});
    CHECK(retraced("M0 0H9M4 0V5") == Box{4, 0, 4, 0});
    CHECK(retraced("M0 0H9V9L0 0") == Box{0, 0, 0, 0});
    CHECK(retraced("M0 0C0 8 9 8 9 0C9 8 0 8 0 0") == Box{0, 0, 9, 6});
    std::string comb = "M0 0V-5";
    for (int x = 0; x < 100; ++x) comb += "M" + std::to_string(x) + " 0l.5 9";
    CHECK(retraced(comb) == Box{0, 0, 0, 0});
}

TEST_CASE("a curve that is given twice counts as doubled") {
    CHECK(Shape(path_of("M0 0C0 8 9 8 9 0Z")).doubled().empty());
    CHECK(Shape(path_of("M0 0C0 8 9 8 9 0ZM0 0C0 8 9 8 9 0Z")).doubled() == Box{0, 0, 9, 6});
}

}  // namespace scanfill::test
