#include "core/protocol/describe.hpp"

#include <nlohmann/json.hpp>

#include "core/protocol/scene_file.hpp"
#include "core/scene/attributes.hpp"
#include "core/scene/content/image.hpp"
#include "core/scene/content/mesh.hpp"
#include "tests/protocol/samples.hpp"
#include "tests/support/catch.hpp"

namespace scanfill {
namespace {

using nlohmann::json;

Scene scene_from(const std::string& text) {
    auto scene = load_scene(text, {}, usual_screen, [](const PictureOrder& order) -> Result<ContentPointer> {
        if (order.is_mesh) return mesh_content(order.src, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", {});
        return image_content(order, {{4, 3}, {{std::make_shared<Bitmap>(4, 3)}}});
    });
    if (!scene) {
        FAIL("line " << scene.error().front().line << ": " << scene.error().front().error.message);
    }
    return std::move(*scene);
}

std::string dump_file(const Scene& scene) {
    std::string text;
    for (const json& line : json::parse(dump_reply(scene).value())) {
        text += line.get<std::string>() + '\n';
    }
    return text;
}

json node_json(const Scene& scene, std::string_view id) {
    return json::parse(get_reply(scene, scene.find(id).value_or(root_slot)).value());
}

bool same_tree(const Scene& a, Slot in_a, const Scene& b, Slot in_b) {
    for (; in_a != no_slot && in_b != no_slot; in_a = a.entry(in_a).next_sibling, in_b = b.entry(in_b).next_sibling) {
        // Each scene has made its own content.
        const auto written = [](const Node& node) { return std::tie(node.kind, node.id, node.settings); };
        if (written(*a.entry(in_a).node) != written(*b.entry(in_b).node) ||
            !same_tree(a, a.entry(in_a).first_child, b, b.entry(in_b).first_child)) {
            return false;
        }
    }
    return in_a == in_b;
}

void check_round_trip(const Scene& scene) {
    const std::string dump = dump_file(scene);
    const Scene loaded = scene_from(dump);
    CHECK(same_tree(scene, root_slot, loaded, root_slot));
    CHECK(dump_file(loaded) == dump);
}

test::Sample random_scene_files(test::Random& random) {
    const std::array<std::string, 12> awkward{"a", "=", " ", "\n", "\r", "\"", "'", "\\", "#", "{", "é", " z=1"};
    test::Sample files;
    std::vector<std::string> groups{""};
    for (int serial = 0; serial < 60; ++serial) {
        const Verb& verb = all_verbs()[random.integer(0, static_cast<int>(all_verbs().size()) - 1)];
        if (verb.action != Action::draw && verb.action != Action::background && verb.action != Action::view) {
            continue;
        }
        const std::string id = awkward[random.integer(0, 11)] + std::to_string(serial) + awkward[random.integer(0, 11)];
        const bool is_named = random.chance(0.8);
        const std::string parent = groups[random.integer(0, static_cast<int>(groups.size()) - 1)];
        const test::Sample command = test::sample_command(verb, is_named ? id : "", parent, random);
        files.line += command.line + '\n';
        files.json += command.json + '\n';
        if (is_named && verb.name == "group") {
            groups.push_back(id);
        }
    }
    return files;
}

}  // namespace

TEST_CASE("lines, JSON and a dump all build the same scene") {
    test::Random random(5);
    for (int round = 0; round < 50; ++round) {
        const test::Sample files = random_scene_files(random);
        CAPTURE(files.line);
        const Scene scene = scene_from(files.line);
        CHECK(same_tree(scene, root_slot, scene_from(files.json), root_slot));
        check_round_trip(scene);
    }
}

TEST_CASE("a dump holds the root's attributes, and only what was given") {
    const std::string text =
        "background #008080\nview 800 600\nset root opacity=0.5\ngroup id=g\n"
        "polyline 0,0 1,2.5/3,4 parent=g dash=4,2\n";
    CHECK(dump_file(scene_from(text)) == text);
    CHECK(dump_reply(Scene()).value() == "[]");
}

TEST_CASE("a dump keeps empty shapes and the pixels of a canvas") {
    check_round_trip(scene_from("polygon / clip=/\npath ''\nset root w=5"));
    const Scene scene = scene_from("canvas 1 2 40 30 id=c\ncircle 9 9 8.5 into=c fill=#12345678");
    REQUIRE(node_json(scene, "c").at("pixels").get<std::string>().starts_with("data:image/png;base64,"));
    check_round_trip(scene);
}

TEST_CASE("get gives every attribute in its natural type") {
    const Scene scene = scene_from(
        "group id=g translate=100,0\nrect 1 2 30 40 id=r parent=g\n"
        "polygon 0,0 4,0 4,3 id=p stroke=red dash=1,2 clip='M0 0h9v9z' scale=2\nline 0 0 1 1 id=l");
    const json rect = node_json(scene, "r");
    for (const Attribute* row : verb_of(NodeKind::rect).attributes) {
        CAPTURE(row->name);
        CHECK(rect.contains(std::string(row->name)) == (row != &attr::into));
    }
    const json one_of_each_type = json::parse(R"({"verb":"rect","id":"r","parent":"g","box":[101,2,30,40],
        "x":1,"y":2,"w":30,"h":40,"radius":0,"fill":"#ffffff","rule":"nonzero","antialias":true,"stroke":"none",
        "stroke-width":1,"cap":"butt","join":"miter","miter-limit":4,"dash":[],"dash-offset":0,"z":0,"visible":true,
        "opacity":1,"translate":[0,0],"rotate":0,"scale":[1,1],"origin":null,"clip":null,"touch":false})");
    for (const auto& member : one_of_each_type.items()) {
        CAPTURE(member.key());
        CHECK(rect.at(member.key()) == member.value());
    }
    const json polygon = node_json(scene, "p");
    CHECK(polygon.at("points").dump() == "[[0,0],[4,0],[4,3]]");
    CHECK(polygon.at("fill") == "none");
    CHECK(polygon.at("dash").dump() == "[1,2]");
    CHECK(polygon.at("clip") == "M0 0h9v9z");
    CHECK(node_json(scene, "l").at("stroke") == "#ffffff");
    CHECK(node_json(scene, "root").at("paint") == "#000000");
    CHECK(node_json(Scene(), "root").at("parent").is_null());
}

TEST_CASE("list gives the tree in the order of painting") {
    const Scene scene = scene_from("group id=g z=1\ncircle 1 1 1 id='\"'\nrect 0 0 1 1 parent=g");
    CHECK(json::parse(list_reply(scene).value()) == json::parse(R"({"verb":"group","id":"root","children":[
        {"verb":"circle","id":"\""},{"verb":"group","id":"g","children":[{"verb":"rect","id":null}]}]})"));
}

}  // namespace scanfill
