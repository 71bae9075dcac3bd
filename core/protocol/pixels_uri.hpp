#pragma once

#include <string>
#include <string_view>

#include "core/color/bitmap.hpp"
#include "core/scene/error.hpp"

// A canvas's pixels as they travel in a command. Both take time in proportion to the pixels.
namespace scanfill {

inline constexpr std::string_view png_uri_prefix = "data:image/png;base64,";

// The bitmap must not be empty.
void append_pixels_uri(std::string& text, const Bitmap& bitmap);

// An error's message says only what is wrong, not where.
Result<Bitmap> parse_pixels_uri(std::string_view text);

}  // namespace scanfill
