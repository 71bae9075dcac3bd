#include "core/protocol/session.hpp"

#include <nlohmann/json.hpp>

#include "core/protocol/scene_file.hpp"
#include "tests/support/catch.hpp"

namespace scanfill {
namespace {

struct Connection {
    Limits limits{.line_bytes = 100, .nodes = 3, .points = 4};
    Scene scene;
    Session session{scene, limits};

    Outcome run(std::string_view line) { return session.run(parse_command(line, limits)); }

    std::string send(std::string_view line) {
        std::string reply;
        append_reply(reply, std::get<Reply>(run(line)));
        reply.pop_back();
        return reply;
    }

    void draw(std::initializer_list<std::string_view> lines) {
        for (const std::string_view line : lines) {
            REQUIRE(send(line) == "ok");
        }
    }

    const SceneEntry& entry(std::string_view id) const { return scene.entry(scene.find(id).value()); }
    const Node& node(std::string_view id) const { return *entry(id).node; }
};

}  // namespace

TEST_CASE_METHOD(Connection, "a drawing verb makes a node of its values") {
    draw({"ELLIPSE 1 2 3 4 ID=Egg Fill=RED z=-2 antialias=off", "polygon 0 0 9,0 / (0,9) id=egg rule=evenodd"});
    CHECK(node("Egg").kind == NodeKind::ellipse);
    CHECK(node("Egg").get(attr::rx) == 3);
    CHECK(node("Egg").get(attr::ry) == 4);
    CHECK(node("Egg").get(attr::z) == -2);
    CHECK(node("Egg").get(attr::fill) == Paint(Color{255, 0, 0}));
    CHECK_FALSE(node("Egg").get(attr::antialias));
    CHECK(*node("egg").get(attr::points)->outline() == Outline{{{0, 0}, {9, 0}, {0, 9}}, {{2}, {3}}});
}

TEST_CASE_METHOD(Connection, "drawing with a known id replaces the node where it stands") {
    draw({"rect 0 0 1 1 id=a fill=red z=3", "rect 0 0 1 1 id=b", "circle 5 5 5 id=a"});
    CHECK(scene.node_count() == 2);
    CHECK(entry("a").arrival < entry("b").arrival);
    CHECK(node("a").kind == NodeKind::circle);
    CHECK_FALSE(node("a").has(attr::fill));
    CHECK(node("a").get(attr::z) == 0);
}

TEST_CASE_METHOD(Connection, "a command that makes no difference is no change") {
    draw({"polygon 0,0 9,0 0,9 id=a fill=red z=1", "background navy"});
    const Scene before = scene.fork();
    draw({"polygon 0 0 9 0 0 9.0 z=1 fill=#f00 id=a", "set a points='0,0 9,0 0,9' z=1", "set a", "background #000080"});
    CHECK(scene.changed_slots(before).empty());
    CHECK(scene.revision() == before.revision());
}

TEST_CASE_METHOD(Connection, "set changes only what it names, and shares the points") {
    draw({"polygon 0,0 9,0 0,9 id=a z=4", "rect 1 2 3 4 id=b"});
    const auto points = node("a").get(attr::points);
    const auto revision = scene.revision();
    draw({"set a fill=none visible=no", "set b W=30"});
    CHECK(node("a").get(attr::points) == points);
    CHECK(node("a").get(attr::z) == 4);
    CHECK(is_none(node("a").get(attr::fill)));
    CHECK(node("b").get(attr::w) == 30);
    CHECK(scene.revision() > revision);
}

TEST_CASE_METHOD(Connection, "the background belongs to the root, and outlasts remove and clear") {
    CHECK(node("root").get(attr::background) == Paint(Color{0, 0, 0}));
    const Scene before = scene.fork();
    draw({"background teal"});
    CHECK(scene.changed_slots(before) == std::vector<Slot>{root_slot});
    draw({"circle 1 1 1 id=a", "circle 1 1 1", "remove a"});
    CHECK(scene.node_count() == 1);
    draw({"clear", "clear root"});
    CHECK(scene.node_count() == 0);
    CHECK(node("root").get(attr::background) == Paint(Color{0, 128, 128}));
}

TEST_CASE_METHOD(Connection, "a refused command says why, and changes nothing") {
    const auto [line, start] = GENERATE(table<std::string, std::string>({
        {"rect 0 0 1 1 id=a fil=red", R"(error unknown no attribute "fil" on rect; did you mean "fill"?)"},
        {"rect 0 0 1 1 r=2", R"(error unknown no attribute "r" on rect; use radius, fill,)"},
        {"set a x=9 r=2", R"(error unknown no attribute "r" on rect)"},
        {"set a visibel=on", R"(error unknown no attribute "visibel" on any node; did you mean "visible"?)"},
        {"sync x=1", R"(error unknown no attribute "x" on sync; it takes none)"},
        {"Cirlce 1 2 3", R"(error unknown no command "Cirlce"; did you mean "circle"?)"},
        {"help rct", R"(error unknown no command "rct"; did you mean "rect"?)"},
        {"set a x=9 fill=taelish", R"(error value fill cannot be "taelish"; use a CSS colour)"},
        {"background tael", R"(error value paint cannot be "tael"; did you mean "teal"?)"},
        {"set a fill=rgb(1, 2, 3)", R"(error value fill cannot be "rgb(1,"; close)"},
        {"rect 0 0 -1 1 id=a", R"(error value w cannot be "-1"; use a number from 0 to 1000000000)"},
        {"rect 0 0 1 fill=red", R"(error value h cannot be "fill=red")"},
        {"polygon 0,0 1,1 2 id=a", "error value points has an odd count"},
        {"polygon 0,0 1,1 2,inf", R"(error value points cannot be "inf")"},
        {"circle 1 1 1 id=", "error value id"},
        {"circle 1 1 1 id=root", "error value id"},
        {"remove root", "error value"},
        {"clear a", "error value"},
        {"rect 0 0 1", "error syntax no value for h; use rect X Y W H"},
        {"polygon fill=red", "error syntax no value for points"},
        {"set", "error syntax no value for id"},
        {"rect 0 0 1 1 5", R"(error syntax "5" is a word too many)"},
        {"polygon 0,0 1,1 z=1 2,2", "error syntax"},
        {"clear # all", "error syntax"},
        {"set a z=1 Z=1", "error syntax z is given twice"},
        {"rect 0 0 1 1 x=1", "error syntax x is given twice"},
        {"rect 0 0 1 1 id=b id=c", "error syntax id is given twice"},
        {"set a id=b", "error syntax a node keeps its id"},
        {"set A x=1", R"(error not-found no node has the id "A")"},
        {"remove b", "error not-found"},
        {"clear b", "error not-found"},
        {"polygon 0,0 1,1 2,2 / 3,3 4,4", "error limit"},
        {"set a points=0,0,1,1,2,2,3,3,4,4", "error limit"},
        {"clear" + std::string(96, ' '), "error limit"},
    }));
    draw({"rect 1 2 3 4 id=a"});
    const Scene before = scene.fork();
    CAPTURE(line);
    CHECK(send(line).substr(0, start.size()) == start);
    CHECK(scene.changed_slots(before).empty());
    CHECK(scene.revision() == before.revision());
}

TEST_CASE_METHOD(Connection, "each limit can be reached, and a full scene can still change") {
    draw({"clear" + std::string(95, ' ') + '\r', "polygon 0,0 1,1 2,2 3,3 id=a", "circle 1 1 1", "circle 1 1 1"});
    CHECK(send("circle 1 1 1 id=b").starts_with("error limit"));
    draw({"circle 1 1 1 id=a", "remove a", "circle 1 1 1 id=b"});
}

TEST_CASE_METHOD(Connection, "verbs that need a screen go back to the host") {
    for (const char* line : {"sync", "screenshot", "info", "stats"}) {
        CHECK(std::get<Command>(run(line)).verb->name == line);
    }
    const auto pixel = std::get<Command>(run("pixel 3 4"));
    CHECK(pixel.action() == Action::pixel);
    CHECK(pixel.settings.get(attr::y) == 4);
}

TEST_CASE_METHOD(Connection, "help explains every verb in JSON") {
    const auto ask = [this](const std::string& line) { return nlohmann::json::parse(send(line).substr(3)); };
    const auto verbs = ask("help");
    CHECK(verbs.size() == all_verbs().size());
    for (const auto& verb : verbs) {
        CHECK(ask("help " + verb.at("verb").get<std::string>()).at("help") == verb.at("help"));
    }
    const auto rect = ask("help RECT");
    CHECK(rect.at("usage") == "rect X Y W H [name=value...]");
    CHECK(rect.at("attributes").at(1).at("default") == "#ffffff");
}

TEST_CASE("no verb has two attributes of one name") {
    for (const Verb& verb : all_verbs()) {
        for (const AttributeList list : {verb.positionals, verb.attributes}) {
            CHECK(std::ranges::all_of(list, [&](const Attribute* each) { return verb.find(each->name) == each; }));
        }
    }
}

TEST_CASE("a scene file loads as people save it, or lists its bad lines") {
    const auto scene = load_scene(
        "\xef\xbb\xbf"
        "Rect 0 0 1 1\r\n\r\n# note\r\nsync\r\n\tcircle 1 2 3 id=last ");
    REQUIRE(scene);
    CHECK(scene->node_count() == 2);
    CHECK(scene->find("last"));

    const auto broken = load_scene("rect\n\ncircle 1 2 3\nremove a\n");
    REQUIRE_FALSE(broken);
    REQUIRE(broken.error().size() == 2);
    CHECK(broken.error()[0].line == 1);
    CHECK(broken.error()[1].line == 4);
    CHECK(broken.error()[1].error.code == ErrorCode::not_found);
}

}  // namespace scanfill
