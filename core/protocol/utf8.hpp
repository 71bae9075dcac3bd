#pragma once

#include <string_view>

namespace scanfill {

// How many bytes at the start of the text are whole, valid UTF-8 characters.
std::size_t valid_utf8_length(std::string_view text);

}  // namespace scanfill
