#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <tl/expected.hpp>
#include <vector>

namespace scanfill {

// The bytes of a PNG file, or why there are none. `rgb` holds the rows from the top, with three bytes a pixel and
// no padding. Thread-safe; a full screen takes tens of milliseconds.
tl::expected<std::vector<std::uint8_t>, std::string> encode_png(std::span<const std::uint8_t> rgb, int width,
                                                                int height);

}  // namespace scanfill
