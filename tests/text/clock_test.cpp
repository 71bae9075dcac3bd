#include "core/content/clock_face.hpp"
#include "tests/scene/client.hpp"
#include "tests/text/lettering.hpp"

namespace scanfill::test {
namespace {

using namespace std::chrono_literals;

// Berlin's clocks go from 02:00 to 03:00 at this instant, and back at the next.
constexpr ClockFace::Time spring = std::chrono::sys_days(2027y / 3 / 28) + 1h;
constexpr ClockFace::Time autumn = std::chrono::sys_days(2027y / 10 / 31) + 1h;

ClockFace face_of(const std::string& format, const std::string& zone = "Europe/Berlin") {
    return ClockFace::open(format, zone, "C", 1000).value();
}

TEST_CASE("A clock reads its own zone across daylight saving and midnight") {
    CHECK(face_of("%a %H:%M %Z %z").read(spring - 1s) == "Sun 01:59 CET +0100");
    CHECK(face_of("%a %H:%M %Z %z").read(spring) == "Sun 03:00 CEST +0200");
    CHECK(face_of("%F %T").read(spring - 2h - 1s) == "2027-03-27 23:59:59");
    CHECK(face_of("%H:%M", "Asia/Kathmandu").read(spring) == "06:45");
    CHECK(face_of("%s %%s 100%").read(ClockFace::Time(86400s)) == "86400 %s 100%");
    CHECK(face_of("").read(spring) == "");
}

TEST_CASE("A reading lasts until what it shows changes") {
    CHECK(face_of("%T").next_change(spring) == spring + 1s);
    CHECK(face_of("%H:%M").next_change(spring + 7s) == spring + 1min);
    CHECK(face_of("%H", "Asia/Kathmandu").next_change(spring) == spring + 15min);
    CHECK(face_of("%H").next_change(autumn - 10min) == autumn + 1h);
    CHECK(face_of("%d").next_change(spring - 2h) == spring + 21h);
    CHECK(face_of("%Y").next_change(spring) == spring + 24h);
}

TEST_CASE("A clock's look follows the wall clock, and its jumps both ways") {
    const Node node = node_from("clock 0 0 %-H:%M tz=Europe/Berlin" + mono);
    const auto look = [&](WallTime now, const ContentPointer& shown) {
        return node.content->look(node, {}, now, shown);
    };
    const auto characters = [&](const Content::Look& seen) {
        return std::lround(seen.content->box(node).right / mono_width);
    };
    const Content::Look first = look(spring + 1500ms, nullptr);
    CHECK(first.until_wall == spring + 1min);
    CHECK(!first.until_age);
    CHECK(characters(first) == 4);
    CHECK(look(spring + 59s, first.content).content == first.content);
    CHECK(look(spring + 60s, first.content).content != first.content);

    const Content::Look earlier = look(spring - 3h, first.content);
    CHECK(characters(earlier) == 5);
    CHECK(earlier.until_wall == spring - 3h + 1min);
    // A day later it reads the same, but ends at another time.
    CHECK(look(spring + 24h, first.content).until_wall == spring + 24h + 1min);
}

TEST_CASE_METHOD(SharedScene, "A clock refuses a zone or a locale that the machine lacks") {
    for (const std::string zone : {"Mars/Olympus", "Berlin", "Europe", "/etc/localtime", "../zoneinfo/UTC"})
        CHECK(client.send("clock 0 0 %H tz=" + zone).starts_with("error value tz"));
    CHECK(client.send("clock 0 0 %A locale=xx_YY").starts_with("error value locale"));
    CHECK(client.send("clock 0 0 %99999Y").starts_with("error limit format"));
}

}  // namespace
}  // namespace scanfill::test
