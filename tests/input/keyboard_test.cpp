#include "daemon/input/keyboard.hpp"

#include <linux/input-event-codes.h>

#include "daemon/input/typed_line.hpp"
#include "tests/input/kiosk.hpp"

namespace scanfill {
namespace {

constexpr DeviceId reader{1};
constexpr DeviceId keyboard{2};

TEST_CASE("keys follow the layout, and each keyboard's own Shift") {
    Keyboards keys = Keyboards::load({.layout = "de"}).value();
    keys.press(reader, KEY_LEFTSHIFT, {});
    CHECK(keys.press(reader, KEY_Y, {}).value().text == "Z");
    const KeyInput umlaut = keys.press(keyboard, KEY_SEMICOLON, {}).value();
    CHECK((umlaut.name == "odiaeresis" && umlaut.text == "ö"));
    CHECK(keys.press(keyboard, KEY_KP7, {}).value().text == "7");
    keys.press(keyboard, KEY_LEFTCTRL, {});
    CHECK(keys.press(keyboard, KEY_C, {}).value().text.empty());
    CHECK_FALSE(Keyboards::load({.layout = "no-such-layout"}));
}

TEST_CASE("a held key repeats until it is let go or unplugged") {
    using std::chrono::milliseconds;
    Keyboards keys = Keyboards::load({.layout = "us"}).value();
    const Keyboards::Time start;
    keys.press(keyboard, KEY_LEFTSHIFT, start);
    CHECK_FALSE(keys.next_repeat());
    keys.press(keyboard, KEY_A, start);
    CHECK_FALSE(keys.repeat(start + milliseconds(499)));
    const KeyInput again = keys.repeat(start + milliseconds(500)).value();
    CHECK((again.repeat && again.text == "A"));
    CHECK(keys.next_repeat() == start + milliseconds(540));
    SECTION("let go") {
        keys.release(keyboard, KEY_A);
    }
    SECTION("unplugged") {
        keys.forget(keyboard);
    }
    CHECK_FALSE(keys.next_repeat());
}

TEST_CASE("Ctrl+Alt+F3 asks for a terminal, and is no key event") {
    Keyboards keys = Keyboards::load({.layout = "us"}).value();
    keys.press(keyboard, KEY_LEFTCTRL, {});
    keys.press(keyboard, KEY_LEFTALT, {});
    Kiosk kiosk("key");
    kiosk.devices.sink(keys.press(keyboard, KEY_F3, {}).value());
    CHECK(kiosk.terminal == 3);
    CHECK(kiosk.events().empty());
}

TEST_CASE("two readers at once give two lines, and an unplugged one none") {
    Kiosk kiosk("line");
    for (const InputEvent& input :
         std::vector<InputEvent>{KeyInput{reader, "1", "1"}, KeyInput{keyboard, "a", "a"}, KeyInput{reader, "2", "2"},
                                 KeyInput{keyboard, "Return"}, KeyInput{keyboard, "Return", "", true},
                                 KeyInput{reader, "KP_Enter"}, KeyInput{reader, "3", "3"}, DeviceGone{reader}}) {
        kiosk.devices.sink(input);
    }
    CHECK(kiosk.events() == Kiosk::Lines{R"({"type":"line","text":"a"})", R"({"type":"line","text":"12"})"});
}

TEST_CASE("a line over the limit is dropped whole, and the next is sound") {
    TypedLine line;
    for (const std::size_t length : {TypedLine::max_bytes, TypedLine::max_bytes + 1, std::size_t{1}}) {
        for (std::size_t count = 0; count < length; ++count) line.take({.name = "x", .text = "x"});
        CHECK(line.take({.name = "Return"}) ==
              (length > TypedLine::max_bytes ? std::nullopt : std::optional(std::string(length, 'x'))));
    }
}

}  // namespace
}  // namespace scanfill
