#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace scanfill {

// `did you mean "NAME"?` for the nearest of the names, if the word looks like a slip for one. They are lower-case.
std::optional<std::string> suggest(std::string_view word, std::span<const std::string_view> names);

// `a, b or c`
std::string list_choices(std::span<const std::string_view> names);

// The suggestion if there is one, else `use a, b or c`.
std::string suggest_or_list(std::string_view word, std::span<const std::string_view> names);

}  // namespace scanfill
