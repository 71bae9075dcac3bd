// The rows of `pages` and `animate`.
#pragma once

#include <array>

#include "core/scene/attribute.hpp"

namespace scanfill {

enum class Transition : std::uint8_t { none, fade, slide };
enum class Ease : std::uint8_t { linear, ease, ease_in, ease_out, ease_in_out, in, out, in_out };

}  // namespace scanfill

namespace scanfill::attr {

inline constexpr std::array<std::string_view, 3> transitions{"none", "fade", "slide"};
inline constexpr std::array<std::string_view, 8> eases{"linear",      "ease", "ease-in", "ease-out",
                                                       "ease-in-out", "in",   "out",     "in-out"};

inline constexpr auto ttl =
    time_attribute("ttl", "Hides the node after so long with no command on it or below it. 0 is never.");
inline constexpr Key<std::string_view> when{
    {.name = "when", .type = ValueType::schedule, .help = "The local days and hours at which the node is shown."}};
inline constexpr auto page_duration =
    time_attribute("duration", "How long the node stays as a child of pages. 0 leaves it to cycle.");

inline constexpr auto show = name_attribute("show", "The id of the child to show.").by_default("the first child");
inline constexpr auto cycle = time_attribute("cycle", "How long each child stays before the next. 0 is for ever.");
inline constexpr auto transition =
    keyword_attribute("transition", Transition::none, transitions, "How one child gives way to another.");
inline constexpr Key<double> transition_time{{.name = "transition-time",
                                              .type = ValueType::time,
                                              .help = "How long a fade or a slide takes.",
                                              .fallback = 0.5,
                                              .range = {.least = 0}}};

inline constexpr auto duration = time_attribute("duration", "How long one run takes.").by_default("required");
inline constexpr auto ease = keyword_attribute("ease", Ease::linear, eases, "How the speed varies, as in CSS.");
inline constexpr auto delay = time_attribute("delay", "How long to wait before the first run.");
// Reads as infinity for `forever`.
inline constexpr Key<double> repeat{{.name = "repeat",
                                     .type = ValueType::repeats,
                                     .help = "The number of runs.",
                                     .fallback = 1.0,
                                     .range = {.least = 1}}};
inline constexpr auto alternate = toggle_attribute("alternate", false, "Whether every second run goes backwards.");
inline constexpr auto wait = toggle_attribute("wait", false, "Holds the reply until the animation ends or is stopped.");

inline constexpr Key<std::string_view> power_when{
    {.name = "when",
     .type = ValueType::schedule,
     .help = "The local days and hours of this state. At others, the opposite."}};

}  // namespace scanfill::attr
