#pragma once

#include <array>

#include "core/scene/attribute.hpp"

namespace scanfill {

enum class EventType : std::uint8_t { tap, press, move, lift, swipe, key, line, idle, wake, display, done };

// What `inject` does with a finger.
enum class Gesture : std::uint8_t { tap, press, move, lift };

}  // namespace scanfill

// The rows of the verbs that work on screens and input. No node has them.
namespace scanfill::attr {

inline constexpr std::array<std::string_view, 11> event_names{"tap",  "press", "move", "lift",    "swipe", "key",
                                                              "line", "idle",  "wake", "display", "done"};
inline constexpr std::array<std::string_view, 4> gestures{"tap", "press", "move", "lift"};

inline constexpr auto screen = name_attribute("output", "Only the screen of this name, as info gives it.");
inline constexpr Key<double> most_colors{{.name = "colors",
                                          .help = "Makes an indexed PNG of at most so many colours. A whole number.",
                                          .varying_default = "full colour",
                                          .range = {2, 256}}};
inline constexpr auto dither = toggle_attribute("dither", false, "With colors, mixes pixels for the colours left out.");
inline constexpr auto power = toggle_attribute("state", true, "Whether the screen is lit.");
inline constexpr auto percent = number_attribute("percent", 100, {0, 100}, "Of the backlight's full strength.");

inline constexpr auto event_types =
    keywords_attribute("type", event_names, "The events to send. With none named, all but key and line.");
inline constexpr auto idle =
    time_attribute("idle", "Sends idle after so long with no input, and wake at the next input. 0 is never.");

inline constexpr auto gesture = keyword_attribute("action", Gesture::tap, gestures, "A tap is a press and a lift.");
// Only `inject key` has it.
inline constexpr auto key_name = name_attribute("name", "The key's XKB name, such as a, Return or F1.");

}  // namespace scanfill::attr
