#include "core/color/css_color.hpp"

#include "tests/support/catch.hpp"

namespace scanfill {

TEST_CASE("every CSS form of a colour is read") {
    const auto [text, expected] = GENERATE(table<const char*, Color>({
        {"#1a2B3c", {26, 43, 60}},
        {"#1a2b3c80", {26, 43, 60, 128}},
        {"#f80", {255, 136, 0}},
        {"#f804", {255, 136, 0, 68}},
        {"teal", {0, 128, 128}},
        {"RebeccaPurple", {102, 51, 153}},
        {"transparent", {0, 0, 0, 0}},
        {"rgb(1,2,3)", {1, 2, 3}},
        {"RGB( 1 , 2 , 3 )", {1, 2, 3}},
        {"rgb(1 2 3 / 20%)", {1, 2, 3, 51}},
        {"rgba(1,2,3,.5)", {1, 2, 3, 128}},
        {"rgb(100%,50%,0%)", {255, 128, 0}},
        {"rgb(300,-4,+1.6,7)", {255, 0, 2}},
        {"hsl(0,100%,50%)", {255, 0, 0}},
        {"hsl(120deg 100% 25%)", {0, 128, 0}},
        {"hsl(-120,100%,50%)", {0, 0, 255}},
        {"hsl(270,50%,40%)", {102, 51, 153}},
        {"hsl(20,100%,50%)", {255, 85, 0}},
        {"hsla(.5turn,100%,50%,0.2)", {0, 255, 255, 51}},
    }));
    CAPTURE(text);
    CHECK(parse_css_color(text) == expected);
    CHECK(parse_css_color(format_css_color(expected)) == expected);
}

TEST_CASE("what is not a colour is refused") {
    const char* text =
        GENERATE("", "#", "#12", "#12345", "#123456789", "#12g", "#-12", "#0x12", "ff0000", "reds", "rgb(", "rgb()",
                 "rgb(1,2)", "rgb(1,2,3", "rgb(1,,2,3)", "rgb(1,2,3,)", "rgb(1,2,3,4,5)", "rgb(1,2,3)x", "rgb(1/2/3)",
                 "rgb(1-2-3)", "rgb(nan,0,0)", "hsl(inf,0%,0%)", "hsl(1e999,0%,0%)");
    CAPTURE(text);
    CHECK_FALSE(parse_css_color(text));
}

TEST_CASE("all 148 colour names and transparent are found") {
    CHECK(named_colors().size() == 149);
    for (const NamedColor& named : named_colors()) {
        CHECK(parse_css_color(named.name) == named.color);
    }
}

}  // namespace scanfill
