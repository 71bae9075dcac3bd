#include <fmt/core.h>

#include "core/protocol/scene_file.hpp"
#include "core/scene/content/chart.hpp"
#include "tests/scene/client.hpp"
#include "tests/support/picture.hpp"

namespace scanfill {
namespace {

using Values = std::vector<double>;
using Points = std::vector<Point>;

constexpr Box chart_box{10, 20, 110, 70};

Points line_of(const Values& values, std::optional<double> min = {}, std::optional<double> max = {}) {
    return plot({ChartKind::line, chart_box, values, min, max}).edge.points;
}

double painted_area(std::string_view attributes) {
    return test::render(fmt::format("chart 10 20 100 50 {}", attributes), {120, 90}).area();
}

Values values_in(const Scene& scene) {
    const std::span<const double> values = scene.entry(scene.find("c").value()).node->get(attr::values);
    return {values.begin(), values.end()};
}

TEST_CASE("a line spans its box, and its range is fitted unless told") {
    CHECK(line_of({2, 6, 3}) == Points{{10, 70}, {60, 20}, {110, 57.5}});
    CHECK(line_of({2, 6, 3}, 0, 8) == Points{{10, 57.5}, {60, 32.5}, {110, 51.25}});
    CHECK(line_of({-9, 99}, 0, 8) == Points{{10, 70}, {110, 20}});
    CHECK(line_of({0, 8}, 8, 0) == Points{{10, 20}, {110, 70}});
    CHECK(line_of({1, 2}, 5) == Points{{10, 70}, {110, 70}});
    CHECK(line_of({6, 7}, {}, 5) == Points{{10, 20}, {110, 20}});
}

TEST_CASE("one value, or equal ones, make a level line across the middle") {
    CHECK(line_of({7}) == Points{{10, 45}, {110, 45}});
    CHECK(line_of({0, 0}) == Points{{10, 45}, {110, 45}});
    CHECK(line_of({}).empty());
    CHECK(line_of({series_gap}).empty());
}

TEST_CASE("a gap breaks the line, and a value between gaps still shows") {
    const Values values{0, 1, series_gap, 1, series_gap};
    const Outline line = plot({ChartKind::line, chart_box, values}).edge;
    CHECK(line.points == Points{{10, 70}, {35, 20}, {72.5, 20}, {97.5, 20}});
    CHECK(line.contours.size() == 2);
}

TEST_CASE("bars and areas are measured from zero") {
    const auto [attributes, area] = GENERATE(table<std::string, double>({
        {"kind=bar values=1,2,null,5", 20 * (10 + 20 + 50)},
        {"kind=bar values=-2,3", 40 * (20 + 30)},
        {"kind=bar values=4", 80 * 50},
        {"kind=bar values=0,0", 0},
        {"kind=bar values=15,99 min=10 max=20", 40 * (25 + 50)},
        {"kind=area fill=white values=1,2", 100 * (25 + 50) / 2},
        {"kind=area fill=white values=-1,1", 2 * 50 * 25 / 2},
        {"kind=area fill=white values=1,1,null,1,1", 2 * 25 * 50},
        {"values=3,3", 98 * 2},
    }));
    CAPTURE(attributes);
    CHECK(std::abs(painted_area(attributes) - area) < 2);
}

TEST_CASE("a chart paints nothing outside its box") {
    for (const std::string_view kind : attr::chart_kinds) {
        const std::string chart = fmt::format(
            "chart 10 20 100 50 kind={} min=0 max=1 values=9,-9,9,0.5,-9,9,-9,9 stroke=white stroke-width=6\n", kind);
        CHECK(test::render(chart, {120, 90}).area() > 500);
        // The chords of a round join may stray by a twentieth of a pixel.
        CHECK(test::render(chart + "rect 10 20 100 50 fill=black", {120, 90}).area() < 0.05);
    }
}

TEST_CASE_METHOD(SharedScene, "push appends, and the oldest values make way") {
    client.run(
        {"chart 0 0 9 9 id=c capacity=4 values=1", "push c 2 NULL", R"({"cmd":"push","id":"c","value":[3,null]})"});
    CHECK(values_in(scene) == Values{2, series_gap, 3, series_gap});
    client.run(
        {R"({"cmd":"push","id":"c","values":-5})", R"({"cmd":"push","id":"c","value":null})", "set c capacity=2"});
    CHECK(values_in(scene) == Values{-5, series_gap});
    CHECK(client.send("get c").find(R"("values":[-5,null])") != std::string::npos);
}

TEST_CASE_METHOD(SharedScene, "a refused push adds nothing") {
    client.run({"chart 0 0 9 9 id=c values=1", "rect 0 0 9 9 id=r"});
    CHECK(client.send("push c 2 hot").starts_with(R"(error value values cannot be "hot")"));
    CHECK(client.send("push c 2 inf").starts_with("error value"));
    CHECK(client.send("push c ''").starts_with("error value"));
    CHECK(client.send("push c").starts_with("error syntax"));
    CHECK(client.send("push r 2").starts_with("error value"));
    CHECK(client.send("push nobody 2").starts_with("error not-found"));
    CHECK(values_in(scene) == Values{1});
}

TEST_CASE_METHOD(SharedScene, "a chart sent again keeps its values unless it names them") {
    client.run({"chart 0 0 9 9 id=c values=1,null,2"});
    const NodePointer first = entry("c").node;
    client.run({"chart 0 0 9 9 id=c", "begin replace=root", "chart 0 0 9 9 id=c", "commit"});
    CHECK(entry("c").node == first);
    client.run({"chart 0 0 9 9 id=c kind=bar capacity=2"});
    CHECK(values_in(scene) == Values{series_gap, 2});
    client.run({"chart 0 0 9 9 id=c values="});
    CHECK(values_in(scene).empty());
}

TEST_CASE_METHOD(SharedScene, "what another client pushes during a transaction is kept") {
    client.run(
        {"chart 0 0 9 9 id=c values=1", GENERATE("begin", "begin replace=root"), "chart 0 0 9 9 id=c", "push c 3"});
    other.run({"push c 2"});
    client.run({"commit"});
    CHECK(values_in(scene) == Values{1, 2, 3});
}

TEST_CASE("a scene file may push") {
    CHECK(values_in(load_scene("chart 0 0 9 9 id=c\r\npush c 1 2\r\n").value()) == Values{1, 2});
}

}  // namespace
}  // namespace scanfill
