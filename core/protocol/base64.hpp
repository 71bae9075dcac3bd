#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scanfill {

void append_base64(std::string& text, std::span<const std::uint8_t> bytes);

// Nothing unless the text is padded base64. White space in it is skipped.
std::optional<std::vector<std::uint8_t>> decode_base64(std::string_view text);

}  // namespace scanfill
