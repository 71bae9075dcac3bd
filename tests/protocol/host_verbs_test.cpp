#include "core/protocol/command.hpp"
#include "core/protocol/host_attributes.hpp"
#include "tests/support/catch.hpp"

namespace scanfill {
namespace {

Settings settings_in(const std::string& line) {
    Result<Command> command = parse_command(line, {});
    INFO(line);
    REQUIRE(command.has_value());
    return std::move(command->settings);
}

TEST_CASE("a time reads as seconds") {
    const auto seconds = [](const std::string& time) { return settings_in("subscribe idle=" + time).get(attr::idle); };
    CHECK(seconds("250ms") == 0.25);
    CHECK(seconds("1.5s") == 1.5);
    CHECK(seconds("10M") == 600);
    CHECK(seconds("2h") == 7200);
    CHECK(seconds("30") == 30);
    for (const std::string time : {"s", "1d", "-1", "1e9h", "nan", "4px"}) {
        CHECK_FALSE(parse_command("subscribe idle=" + time, {}).has_value());
    }
}

TEST_CASE("event types come as words, as one word or as an array") {
    KeywordSet expected;
    expected.add(EventType::tap);
    expected.add(EventType::line);
    for (const char* line :
         {"subscribe tap LINE idle=1", "subscribe line,tap", R"({"type":["tap","line"],"cmd":"subscribe"})"}) {
        CHECK((settings_in(line).get(attr::event_types) == expected));
    }
    CHECK(settings_in(R"({"cmd":"subscribe","type":[]})").get(attr::event_types).empty());
    CHECK_FALSE(parse_command(R"({"cmd":"subscribe","type":[["tap"]]})", {}).has_value());
    CHECK_FALSE(parse_command(R"({"cmd":"polygon","points":["0","0"]})", {}).has_value());
}

TEST_CASE("inject takes a point or a key") {
    const Settings press = settings_in("inject press 3 4");
    CHECK(press.get(attr::gesture) == Gesture::press);
    CHECK(press.get(attr::y) == 4);
    for (const char* line : {"INJECT Key F1", R"({"cmd":"inject key","name":"F1"})"}) {
        CHECK(std::string(settings_in(line).get(attr::key_name)) == "F1");
    }
}

}  // namespace
}  // namespace scanfill
