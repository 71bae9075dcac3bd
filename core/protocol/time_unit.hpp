#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "core/color/css_text.hpp"

namespace scanfill {

// The seconds in the unit that follows a number in a time. With no unit, a time is in seconds.
constexpr std::optional<double> seconds_in_unit(std::string_view unit) {
    constexpr std::array<std::pair<std::string_view, double>, 5> units{
        {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}}};
    for (const auto& [name, seconds] : units) {
        if (same_name(unit, name)) return seconds;
    }
    return std::nullopt;
}

}  // namespace scanfill
