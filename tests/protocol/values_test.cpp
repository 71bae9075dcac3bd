#include "core/protocol/values.hpp"

#include "core/scene/attributes.hpp"
#include "tests/support/catch.hpp"

namespace scanfill {
namespace {

template <typename T>
T value_of(const Key<T>& key, std::string_view text) {
    const Value value = parse_value(key, {text}, {}).value();
    return read_value(key, &value);
}

void check_refused(const Attribute& attribute, std::initializer_list<std::string_view> texts) {
    for (const std::string_view text : texts) {
        CAPTURE(std::string(text));
        const Result<Value> value = parse_value(attribute, {text}, {});
        REQUIRE_FALSE(value);
        CHECK(value.error().code == ErrorCode::value);
        CHECK(value.error().message.starts_with(attribute.name));
    }
}

}  // namespace

TEST_CASE("numbers") {
    CHECK(value_of(attr::x, "-5") == -5);
    CHECK(value_of(attr::x, "+.5") == 0.5);
    CHECK(value_of(attr::x, "1.5E2px") == 150);
    CHECK(value_of(attr::x, "-1e9") == -1e9);
    CHECK(value_of(attr::x, "1e-999") == 0);
    check_refused(attr::x, {"", "nan", "inf", "-infinity", "1e999", "1e99999", "1000000001", "0x10", "1,5", "+-1", "1e",
                            "px", "1em", " 1"});
    check_refused(attr::w, {"-1"});
}

TEST_CASE("switches and keywords") {
    for (const char* on : {"on", "TRUE", "Yes", "1"}) {
        CHECK(value_of(attr::visible, on));
    }
    for (const char* off : {"OFF", "false", "no", "0"}) {
        CHECK_FALSE(value_of(attr::visible, off));
    }
    check_refused(attr::visible, {"", "2", "o"});
    CHECK(value_of(attr::rule, "EvenOdd") == FillRule::evenodd);
    CHECK(value_of(attr::rule, "nonzero") == FillRule::nonzero);
    check_refused(attr::rule, {"", "odd"});
}

TEST_CASE("paints") {
    CHECK(value_of(attr::fill, "#f008") == Paint(Color{255, 0, 0, 136}));
    CHECK(is_none(value_of(attr::fill, "None")));
    check_refused(attr::fill, {"", "#ff", "rde", "rgb(1,"});
}

TEST_CASE("points") {
    const Outline two_rings{{{1, 2}, {3, 4}, {-5, 6}, {7, 8}}, {{3}, {4}}};
    CHECK(*value_of(attr::points, "1,2 3,4 -5,6 / 7,8")->outline() == two_rings);
    CHECK(*value_of(attr::points, "/(1, 2),(3px 4)(-5,6)//7 8/")->outline() == two_rings);
    CHECK(value_of(attr::points, "")->outline()->contours.empty());
    check_refused(attr::points, {"1,2 3", "1,2 3 / 4", "1,nan", "1,2e9", "1-2", "1.2.3", "1;2"});
}

}  // namespace scanfill
