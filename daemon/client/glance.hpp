#pragma once

#include <string_view>

// A glance at a command in either form, enough to follow transactions. Parsing is the daemon's work.
namespace scanfill {

// Whether a line, which comes without its LF, has that verb. Letter case does not count.
bool has_verb(std::string_view line, std::string_view verb);

// The value of an attribute that is one plain word, such as an id. Empty if it is not given.
std::string_view plain_attribute(std::string_view line, std::string_view name);

}  // namespace scanfill
