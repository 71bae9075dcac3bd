#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/protocol/command_table.hpp"
#include "core/protocol/framing.hpp"
#include "core/scene/error.hpp"
#include "core/scene/limits.hpp"
#include "core/scene/moment.hpp"

namespace scanfill {

// A command with its values read and checked. It owns them, and does not refer to its line.
struct Command {
    // What a value is for one of the rows that have its name. Empty for the default.
    struct Reading {
        const Attribute* row = nullptr;
        std::optional<Result<Value>> value;
    };

    const Verb* verb = nullptr;
    std::string id;                          // of the node that it draws or acts on; empty if none was given
    Settings settings;                       // every other value, positional or named: `pixel` has attr::x and attr::y
    std::vector<const Attribute*> resets;    // those that were asked to have their defaults
    std::vector<Reading> readings;           // of a `set`, until fit_to_node chooses among them
    std::shared_ptr<const Content> content;  // for its node, if that was made ahead
    Seconds time{};                          // the elapsed time at which it takes effect

    Action action() const { return verb->action; }
};

// What a name such as `w` or `points` means depends on the node, so the settings and resets of a `set` are complete
// only after this. Refuses what the node does not take. Takes constant time.
Result<void> fit_to_node(Command& set, const Node& node);

// The node after a `set` or an `animate` that has been fitted to it, but for its content.
Node changed_by(const Command& set, const Node& node);

// The line is words or a JSON object, and comes without its LF.
// A byte order mark before it and a CR after it do no harm.
// Touches no shared state, so any thread may call it. Takes time in proportion to the line and its pixels.
Result<Command> parse_command(std::string_view line, const Limits& limits);

// Whether parsing the line may keep an event loop's other clients waiting for over a turn.
bool is_slow_to_parse(std::string_view line);

// What parse_command says of a line over the limit, for a reader that drops such a line as it arrives.
Error line_too_long(const Limits& limits);

}  // namespace scanfill
