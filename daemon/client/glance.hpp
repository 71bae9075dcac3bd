#pragma once

#include <string>
#include <string_view>

// A glance at a command in either form, enough to follow transactions and find files. Parsing is the daemon's work.
namespace scanfill {

// Whether a line, which comes without its LF, has that verb. Letter case does not count.
bool has_verb(std::string_view line, std::string_view verb);

// The value of an attribute that is one plain word, such as an id. Empty if it is not given.
std::string_view plain_attribute(std::string_view line, std::string_view name);

// The part of the line that is the value of `src`, with any quotes. Empty if there is none.
std::string_view written_src(std::string_view line);

// What such a value stands for.
std::string unquoted(std::string_view written);

}  // namespace scanfill
