#include "core/protocol/command.hpp"

#include "core/protocol/pixels_uri.hpp"
#include "core/protocol/reply.hpp"
#include "tests/protocol/samples.hpp"
#include "tests/support/catch.hpp"

namespace scanfill {
namespace {

Settings settings_of(std::string_view line) {
    return parse_command(line, {}).value().settings;
}

Result<Command> set_on(NodeKind kind, std::string_view line) {
    Command set = parse_command(line, {}).value();
    return fit_to_node(set, {.kind = kind}).map([&] { return set; });
}

}  // namespace

TEST_CASE("a short line that holds a PNG is slow to parse") {
    std::string line = "canvas 0 0 1 1 pixels=";
    append_pixels_uri(line, Bitmap(1, 1));
    CHECK(is_slow_to_parse(line));
    CHECK(is_slow_to_parse(line.replace(line.find("iVB"), 1, "\\u0069")));
    CHECK_FALSE(is_slow_to_parse("rect 0 0 10 10 fill=red"));
}

TEST_CASE("every verb means the same as a line and as JSON") {
    test::Random random(3);
    for (int round = 0; round < 100; ++round) {
        for (const Verb& verb : all_verbs()) {
            const test::Sample sample = test::sample_command(verb, "a=\"b", "c d", random);
            CAPTURE(sample.line, sample.json);
            const Result<Command> line = parse_command(sample.line, {});
            const Result<Command> json = parse_command(sample.json, {});
            REQUIRE((line && json));
            REQUIRE(json->verb == &verb);
            REQUIRE(json->id == line->id);
            REQUIRE((json->settings == line->settings));
        }
    }
}

TEST_CASE("pairs, lists of numbers and shapes") {
    CHECK(settings_of("group translate=-1,2px").get(attr::translate) == Point{-1, 2});
    CHECK(settings_of("group origin=' 1 , 2 '").get(attr::origin) == Point{1, 2});
    CHECK(settings_of("group scale=3").get(attr::scale) == Point{3, 3});
    CHECK(settings_of("group scale='3 -1'").get(attr::scale) == Point{3, -1});
    CHECK(std::ranges::equal(settings_of("line 0 0 1 1 dash='4,2 1'").get(attr::dash), std::array{4.0, 2.0, 1.0}));
    CHECK(settings_of("group clip=0,0,4,0,4,3").get(attr::clip)->bounds().bottom == 3);
    CHECK(settings_of("group clip=' m1,1 h5 v6 z'").get(attr::clip)->bounds().bottom == 7);
    CHECK(settings_of("path M 0 0 L 1 2 3 4 z=1").get(attr::d)->bounds().right == 3);
    CHECK(settings_of(R"({"cmd":"flood","id":"a","x":1,"y":2,"connect":8})").get(attr::connect) == Connect::eight);
}

TEST_CASE("null, an empty value and none ask for the default") {
    for (const char* line : {"circle 1 2 3 fill= clip= dash=none origin=''",
                             R"( {"cmd":"circle","x":1,"y":2,"r":3,"fill":null,"id":null,"dash":[],"clip":"none"} )"}) {
        CHECK((settings_of(line) == settings_of("circle 1 2 3")));
    }
    CHECK(set_on(NodeKind::rect, R"({"cmd":"set","id":"a","stroke":null})")->resets.at(0) == &attr::stroke);
    CHECK(set_on(NodeKind::rect, "set a w=").error().code == ErrorCode::value);
}

TEST_CASE("the node decides what a name in set means") {
    const auto is_closed = [](NodeKind kind) {
        return set_on(kind, "set a points=0,0,1,1,2,0")->settings.get(attr::points)->outline()->contours.at(0).closed;
    };
    CHECK(is_closed(NodeKind::polygon));
    CHECK_FALSE(is_closed(NodeKind::polyline));
    CHECK(set_on(NodeKind::rect, "set a w=9000")->settings.get(attr::w) == 9000);
    CHECK(set_on(NodeKind::canvas, "set a w=8192")->settings.get(attr::w) == 8192);
    CHECK(set_on(NodeKind::canvas, "set a w=9000").error().code == ErrorCode::limit);
    CHECK(set_on(NodeKind::circle, "set a w=1").error().code == ErrorCode::unknown);
    CHECK(set_on(NodeKind::circle, "set a into=b").error().code == ErrorCode::value);
}

TEST_CASE("pixels too wide for a canvas are over the limit") {
    std::string line = "canvas 0 0 1 1 pixels=";
    append_pixels_uri(line, Bitmap(max_canvas_side + 1, 1));
    CHECK(parse_command(line, {}).error().code == ErrorCode::limit);
}

TEST_CASE("a bad command says what is wrong") {
    std::string dashes = "line 0 0 1 1 dash=1";
    for (std::size_t count = 0; count < max_dashes; ++count) {
        dashes += ",1";
    }
    const auto [line, start, advice] = GENERATE_COPY(table<std::string, std::string, std::string>({
        {"group translate=1", "value translate", "x,y"},
        {"group translate=1,2,3", "value translate", ""},
        {"group scale=1,", "value scale", ""},
        {"group origin=1-2", "value origin", ""},
        {"group opacity=1.5", "value opacity", "from 0 to 1"},
        {"group clip=M0,0L1", "value clip", ""},
        {"group parent=", "value parent", ""},
        {"group seamles=on", "unknown", R"(did you mean "seamless"?)"},
        {"line 0 0 1 1 stroke_width=2", "unknown", R"(did you mean "stroke-width"?)"},
        {"line 0 0 1 1 cap=rond", "value cap", R"(did you mean "round"?)"},
        {"line 0 0 1 1 dash=1,-1", "value dash", ""},
        {"line 0 0 1 1 dash=1,,1", "value dash", ""},
        {dashes, "limit dash", "256"},
        {"path L 1 1", "value d", ""},
        {"path M0 0 1 1 2 2 3 3 4 4 5 5 6 6", "limit d", ""},
        {"canvas 0 0 8193 1", "limit w", "8192"},
        {"canvas 0 0 1 1 pixels=data:image/png;base64,AAAA", "value pixels", ""},
        {"canvas 0 0 1 1 pixels=/etc/a.png", "value pixels", "base64"},
        {"background linear-gradient(rgb(1,2,3), blue)", "value paint", "put quotes around"},
        {"background linear-gradient(red)", "value paint", "two colours"},
        {"set a w=1 W=2", "syntax w is given twice", ""},
        {"set a w=wide", "value w", ""},
        {"{}", "syntax", "cmd"},
        {R"({"cmd":null})", "syntax cmd", ""},
        {R"({"cmd":"sync"} {})", "syntax bad JSON", ""},
        {R"({"cmd":"nothing",)", "syntax bad JSON", ""},
        {R"({"z":1,"cmd":"group",})", "syntax bad JSON", ""},
        {R"({"cmd":"sync","cmd":"sync"})", "syntax cmd is given twice", ""},
        {R"({"z":null,"cmd":"group","Z":1})", "syntax z is given twice", ""},
        {R"({"cmd":"group","id":"a\u0000"})", "syntax", "NUL"},
        {R"({"cmd":"circle","x":1,"y":2,"r":null})", "syntax no value for r", ""},
        {R"({"cmd":"gruop"})", "unknown", R"(did you mean "group"?)"},
        {R"({"cmd":"group","id":true})", "value id cannot be true", ""},
        {R"({"cmd":"group","z":[1]})", "value z", ""},
        {R"({"cmd":"group","z":1e999})", "value", "1e999"},
        {R"({"cmd":"group","z":{"cmd":"sync"}})", "value", "structure"},
        {R"({"cmd":"group","translate":[[1,2]]})", "value translate", ""},
        {R"({"cmd":"polygon","points":[[1,2,3],[4]]})", "value", "structure"},
        {R"({"cmd":"polygon","points":[[1,2],3,4]})", "value", "structure"},
        {R"({"cmd":"polygon","points":[[1,2],[[3,4]]]})", "value", "structure"},
        {R"({"cmd":"polygon","points":[[1,null]]})", "value", "structure"},
        {R"({"cmd":"polygon","points":[[0,0],[1,1],[2,2],[3,3],[4,4]]})", "limit", ""},
        {R"({"points":)" + std::string(1'000'000, '['), "value", "structure"},
    }));
    CAPTURE(line.substr(0, 100));
    const Result<Command> command = parse_command(line, {.points = 4});
    REQUIRE_FALSE(command);
    const std::string said = describe(command.error());
    CAPTURE(said);
    CHECK(said.starts_with(start));
    CHECK(said.find(advice) != std::string::npos);
}

}  // namespace scanfill
