#pragma once

#include "core/protocol/command.hpp"

namespace scanfill {

// Reads a command that is written as one JSON object. Builds no tree, so its memory is that of the values.
Result<Command> parse_json_command(std::string_view line, const Limits& limits);

}  // namespace scanfill
