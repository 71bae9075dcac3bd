#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "core/geometry/path.hpp"

namespace scanfill {

struct PathDataError {
    std::string message;  // says at which character
    bool is_limit = false;
};

// Reads the `d` of an SVG path; empty text is an empty path. Every line and curve counts as one point.
tl::expected<Path, PathDataError> parse_path_data(std::string_view text, std::size_t most_points);

}  // namespace scanfill
