#pragma once

#include <optional>
#include <string_view>

#include "core/color/css_text.hpp"
#include "core/scene/attribute.hpp"

namespace scanfill {

// Removes a number in the range, and any `px` after it.
inline std::optional<double> take_quantity(std::string_view& text, Range range) {
    const std::optional<double> number = take_number(text);
    if (!number || *number < range.least || *number > range.most) {
        return std::nullopt;
    }
    take_prefix(text, "px");
    return number;
}

}  // namespace scanfill
