#include <fmt/core.h>

#include <random>

#include "core/protocol/scene_file.hpp"
#include "core/scene/stage.hpp"
#include "tests/scene/client.hpp"
#include "tests/support/picture.hpp"

namespace scanfill {
namespace {

test::Picture picture_of(Scene& scene) {
    test::Picture picture({96, 64});
    Stage stage(picture.size());
    Crew crew(1);
    stage.draw(stage.show(scene.fork()), picture.surface(), crew);
    return picture;
}

int worst_channel_error(Scene& one, Scene& other) {
    return largest_difference(picture_of(one), picture_of(other));
}

}  // namespace

TEST_CASE("flattening keeps the picture, and bounds the nodes") {
    const std::string setting = GENERATE("set g z=0", "view 30 25", "set g rotate=30 scale=1.5 translate=3.3,0",
                                         "set g scale=-2,0.7", "set g opacity=0.5 clip=0,0,90,9,40,60");
    CAPTURE(setting);
    Scene flattened;
    Scene kept;
    LiveClient flattening(flattened, {.unnamed_run = 200});
    LiveClient keeping(kept);
    const auto both = [&](const std::string& line) {
        flattening.run({line});
        keeping.run({line});
    };
    for (const char* line :
         {"background teal", "group id=g", "rect -1e6 20 2000096 9 parent=g", "rect 40 -1e6 9 2000064 parent=g"})
        both(line);
    both(setting);
    std::mt19937 random(3);
    for (int count = 0; count < 1500; ++count) {
        if (count == 500) both("rect 9 9 30 30 id=named fill=red parent=g");
        both(fmt::format("circle {} {} 2.3 fill=#{:06x}c0 z={} parent=g", random() % 96, random() % 64,
                         random() % 0x1000000, count % 2));
    }
    CHECK(flattened.node_count() < 3 * 250);
    CHECK(worst_channel_error(flattened, kept) <= 3);
}

TEST_CASE("short runs are flattened only when the node limit is near") {
    std::string text;
    for (int count = 0; count < 3000; ++count)
        text += fmt::format("rect {} {} 1 1 z={}\n", count % 96, count / 96, count % 3);
    auto roomy = load_scene(text, {.unnamed_run = 100}, {96, 64});
    auto crowded = load_scene(text, {.nodes = 400}, {96, 64});
    REQUIRE(crowded);
    CHECK(roomy->node_count() == 3000);
    CHECK(worst_channel_error(*roomy, *crowded) == 0);
}

TEST_CASE("flattening covers a large screen with a canvas that can be loaded") {
    const Size screen = GENERATE(Size{3840, 2160}, Size{7680, 4320});
    std::string text = "rect -1e5 9 2e5 1\nrect 9 -1e5 1 2e5\n";
    for (int count = 0; count < 100; ++count) text += "rect 0 0 1 1\n";
    const Scene scene = load_scene(text, {.nodes = 100}, screen).value();
    const Node& canvas = *scene.entry(scene.entry(root_slot).first_child).node;
    const Point scale = canvas.get(attr::scale);
    CHECK(canvas.get(attr::w) * canvas.get(attr::h) <= max_canvas_pixels);
    CHECK((canvas.get(attr::x) + canvas.get(attr::w)) * scale.x >= screen.width);
    CHECK((canvas.get(attr::y) + canvas.get(attr::h)) * scale.y >= screen.height);
    CHECK((scale == Point{1, 1}) == (screen.width == 3840));
}

TEST_CASE("a canvas has no more pixels than a dump can carry") {
    CHECK(load_scene("canvas 0 0 4000 3000", {}, {96, 64}));
    for (const char* text : {"canvas 0 0 4000 3001", "canvas 0 0 4000 1 id=c\nset c h=3000.5"}) {
        const auto scene = load_scene(text, {}, {96, 64});
        REQUIRE_FALSE(scene);
        CHECK(scene.error().front().error.code == ErrorCode::limit);
    }
}

TEST_CASE("a node for one screen is never flattened") {
    Scene scene;
    LiveClient client(scene, {.unnamed_run = 100});
    for (int count = 0; count < 300; ++count) client.run({"rect 0 0 1 1 output=DP-1"});
    CHECK(scene.node_count() == 300);
}

TEST_CASE("a few shapes of many points weigh as much as a long run") {
    Scene scene;
    LiveClient client(scene, {.unnamed_run = 100});
    std::string line = "polyline";
    for (int x = 0; x < 1000; ++x) line += fmt::format(" {},{}", x, x % 2);
    for (int count = 0; count < 40; ++count) client.run({line});
    CHECK(scene.node_count() <= 5);
}

}  // namespace scanfill
