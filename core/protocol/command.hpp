#pragma once

#include <string>
#include <string_view>

#include "core/protocol/command_table.hpp"
#include "core/protocol/framing.hpp"
#include "core/scene/error.hpp"
#include "core/scene/limits.hpp"

namespace scanfill {

// A command with its values read and checked. It owns them, and does not refer to its line.
struct Command {
    const Verb* verb = nullptr;
    std::string id;     // of the node that it draws or acts on; empty if none was given
    Settings settings;  // every other value, positional or named: `pixel` has attr::x and attr::y

    Action action() const { return verb->action; }
};

// The line comes without its LF. A byte order mark before it and a CR after it do no harm.
// Touches no shared state, so any thread may call it. Takes time in proportion to the line.
Result<Command> parse_command(std::string_view line, const Limits& limits);

// What parse_command says of a line over the limit, for a reader that drops such a line as it arrives.
Error line_too_long(const Limits& limits);

}  // namespace scanfill
