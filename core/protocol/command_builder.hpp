#pragma once

#include <optional>

#include "core/protocol/command.hpp"
#include "core/protocol/values.hpp"

namespace scanfill {

// Collects the values of one command, whichever form they come in. The limits must outlive it.
class CommandBuilder {
public:
    CommandBuilder(const Verb& verb, const Limits& limits);

    const Verb& verb() const { return *command_.verb; }

    // A value by its name, which may be that of a positional.
    Result<void> take(std::string_view name, const Written& value);
    // A value for one of the verb's own rows that has none yet.
    Result<void> assign(const Attribute& row, const Written& value);
    Result<void> store(const Attribute& row, Result<Value>&& parsed);

    // Refuses a command that lacks a positional value.
    Result<Command> finish();
    tl::unexpected<Error> no_value_for(const Attribute& positional) const;

private:
    bool has_value(const Attribute& row) const;
    bool is_given(const Attribute& row) const;
    Result<void> take_for_any_node(std::span<const Attribute* const> rows, const Written& value);

    Command command_;
    const Limits* limits_;
};

}  // namespace scanfill
