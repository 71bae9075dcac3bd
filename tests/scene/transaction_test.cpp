#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "core/protocol/describe.hpp"
#include "core/protocol/scene_file.hpp"
#include "tests/scene/client.hpp"

namespace scanfill {

TEST_CASE_METHOD(SharedScene, "a transaction is private until it commits") {
    const auto revision = scene.revision();
    client.run({"begin", "rect 0 0 9 9 id=a"});
    CHECK(client.send("hit 1 1") == R"(ok "a")");
    CHECK(other.send("hit 1 1") == "ok null");
    CHECK(scene.revision() == revision);
    SECTION("alone") {
        client.run({"commit"});
        CHECK(tree() == "a");
        CHECK(scene.revision() != revision);
    }
    SECTION("after another client's change") {
        other.run({"rect 0 0 1 1 id=b"});
        const auto seen = scene.revision();
        client.run({"commit"});
        CHECK(tree() == "b a");
        CHECK(scene.revision() != seen);
    }
    SECTION("aborted") {
        client.run({"abort"});
        CHECK(tree().empty());
    }
    CHECK(client.send("commit").starts_with("error state"));
}

TEST_CASE_METHOD(SharedScene, "any refusal spoils a transaction") {
    const std::string line = GENERATE("rect 0 0", "remove b", "sync", "pixel 0 0", "screenshot", "begin");
    client.run({"begin", "rect 0 0 1 1 id=a"});
    CHECK(client.send(line).starts_with("error "));
    CHECK(client.send("commit").starts_with("error state"));
    CHECK(tree().empty());
    CHECK(client.send("begin") == "ok");
}

TEST_CASE_METHOD(SharedScene, "a commit that no longer fits the scene changes nothing") {
    other.run({"group id=g"});
    client.run({"begin", "rect 0 0 1 1 id=a", "rect 0 0 1 1 parent=g"});
    other.run({"remove g"});
    CHECK(client.send("commit").starts_with("error not-found"));
    CHECK(tree().empty());
}

TEST_CASE_METHOD(SharedScene, "a large commit goes through beside a busy feed") {
    other.run({"rect 0 0 1 1 id=feed"});
    client.run({"begin"});
    for (int count = 0; count < 3000; ++count) client.run({"rect 0 0 1 1"});
    other.run({"set feed x=1"});
    int jobs = 0;
    CHECK(client.send("commit", [&] { other.run({fmt::format("set feed y={}", ++jobs)}); }) == "ok");
    CHECK(jobs == 1);
    CHECK(scene.node_count() == 3001);
    CHECK(entry("feed").node->get(attr::x) == 1);
    CHECK(entry("feed").node->get(attr::y) == 1);
}

TEST_CASE_METHOD(SharedScene, "replace touches only what differs") {
    const auto feed = [&](std::vector<std::string> lines) {
        const Scene before = scene.fork();
        lines.insert(lines.begin(), {"begin replace=g", "background black", "background navy"});
        lines.emplace_back("commit");
        client.run(lines);
        return scene.changed_slots(before).size();
    };
    client.run({"group id=g", "rect 0 0 1 1 id=outside"});
    feed({"circle 1 1 1", "circle 2 2 2", "group id=h", "rect 0 0 1 1 id=a parent=h", "circle 3 3 3"});
    CHECK(feed({"circle 1 1 1", "circle 2 2 2", "group id=h", "rect 0 0 1 1 id=a parent=h", "circle 3 3 3"}) == 0);
    CHECK(feed({"circle 2 2 2", "group id=h", "rect 0 0 1 1 id=a parent=h", "circle 3 3 3"}) == 1);
    CHECK(feed({"circle 2 2 9", "group id=h", "circle 3 3 3"}) == 2);
    CHECK(tree() == "g(- h -) outside");
}

TEST_CASE_METHOD(SharedScene, "replace keeps a canvas's pixels unless the group is cleared") {
    client.run({"canvas 0 0 4 4 id=c", "rect 0 0 4 4 into=c", "begin replace=root", "canvas 0 0 4 4 id=c", "commit"});
    CHECK(pixel("c", 0, 0) == 0xffffffff);
    client.run({"begin replace=root", "clear", "canvas 0 0 4 4 id=c", "commit"});
    CHECK(pixel("c", 0, 0) == 0);
}

TEST_CASE_METHOD(SharedScene, "replacing the root gives what the same lines give on an empty scene") {
    std::mt19937 random(7);
    const auto id = [&] { return fmt::format("n{}", random() % 6); };
    for (int round = 0; round < 400; ++round) {
        Scene fresh;
        LiveClient reference(fresh);
        client.run({"begin replace=root"});
        for (int count = 0; count < 24; ++count) {
            const std::string parent = random() % 2 == 0 ? "" : " parent=" + id();
            const std::vector<std::string> choices{"group id=" + id() + parent,
                                                   "group id=" + id() + parent,
                                                   "rect 0 0 1 1 id=" + id() + parent,
                                                   fmt::format("circle 0 0 {}{}", random() % 3, parent),
                                                   "set " + id() + parent,
                                                   (random() % 2 == 0 ? "remove " : "clear ") + id()};
            if (const std::string& line = choices[random() % choices.size()]; reference.send(line) == "ok")
                client.run({line});
        }
        if (round % 2 == 0) other.run({"circle 5 5 5"});
        CHECK(client.send("list") == reference.send("list"));
        client.run({"commit"});
        REQUIRE(dump_lines(scene) == dump_lines(fresh));
    }
}

TEST_CASE("what a transaction replaces leaves room, and what it holds is bounded") {
    Scene scene;
    LiveClient client(scene, {.nodes = 2});
    client.run({"group id=a", "group id=b", "begin replace=root", "group id=c", "group id=d", "commit", "begin"});
    CHECK(scene.node_count() == 2);
    std::string reply = "ok";
    for (int count = 0; count < 10'000 && reply == "ok"; ++count) reply = client.send("set c z=1");
    CHECK(reply.starts_with("error limit"));
}

TEST_CASE("a scene file may hold transactions, but must finish them") {
    CHECK(load_scene("begin\ncircle 1 1 1\ncommit\nbegin\ncircle 1 1 1\nabort")->node_count() == 1);
    const auto unfinished = load_scene("circle 1 1 1\nbegin\ncircle 1 1 1\n");
    REQUIRE_FALSE(unfinished);
    CHECK(unfinished.error().at(0).line == 2);
}

}  // namespace scanfill
