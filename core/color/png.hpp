#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "core/color/bitmap.hpp"
#include "core/color/color_limit.hpp"

namespace scanfill {

// The bytes of a PNG file, or why there are none. `rgb` holds the rows from the top, with three bytes a pixel and
// no padding. With a limit the PNG is indexed, in the fewest bits that its palette needs. Thread-safe; a full screen
// takes tens of milliseconds.
tl::expected<std::vector<std::uint8_t>, std::string> encode_png(std::span<const std::uint8_t> rgb, int width,
                                                                int height, ColorLimit limit = {});

// With alpha. `decode_png` gives back exactly the same pixels.
tl::expected<std::vector<std::uint8_t>, std::string> encode_png(const Bitmap& bitmap);

// Takes any kind of PNG. One of more than `most_pixels` is refused from its header alone. Thread-safe.
tl::expected<Bitmap, std::string> decode_png(std::span<const std::uint8_t> png, std::int64_t most_pixels);

}  // namespace scanfill
