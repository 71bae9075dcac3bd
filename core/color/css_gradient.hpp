#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "core/color/gradient.hpp"

namespace scanfill {

// A colour with two positions counts twice.
inline constexpr std::size_t max_gradient_stops = 256;

struct GradientError {
    std::string advice;  // what would do instead
    bool is_limit = false;
};

// Reads linear-gradient(...) or radial-gradient(...) in any letter case. Lengths are in px or %, and a number with no
// unit counts as pixels or degrees.
tl::expected<Gradient, GradientError> parse_css_gradient(std::string_view text);

}  // namespace scanfill
