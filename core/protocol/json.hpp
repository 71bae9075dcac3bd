#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace scanfill {

// With its quotes. The text must be UTF-8.
std::string json_string(std::string_view text);

// What the inside of a JSON string stands for, or nothing if an escape is wrong. Raw tabs and the like may be in it.
std::optional<std::string> unescape_json(std::string_view escaped);

}  // namespace scanfill
