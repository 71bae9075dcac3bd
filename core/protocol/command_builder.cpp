#include "core/protocol/command_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/protocol/help.hpp"

namespace scanfill {

CommandBuilder::CommandBuilder(const Verb& verb, const Limits& limits) : command_{.verb = &verb}, limits_(&limits) {
    // A node keeps this memory, so it is sized for the usual case: the positionals and a fill.
    command_.settings.reserve(verb.action == Action::draw ? verb.positionals.size() + 1 : 0);
}

Result<void> CommandBuilder::take(std::string_view name, const Written& value) {
    // Whoever writes a push as JSON is as likely to use the chart's word.
    const bool is_plural = verb().action == Action::push && name == "values";
    const Attribute* own = is_plural ? &attr::pushed : verb().find(name);
    AttributeList rows(&own, own != nullptr ? 1 : 0);
    if (own == nullptr && verb().changes_a_node()) {
        rows = node_attributes_named(name);
    }
    if (rows.empty()) {
        return unknown_attribute(verb(), name);
    }
    if (is_given(*rows.front())) {
        return refuse(ErrorCode::syntax, verb().changes_a_node() && own == &attr::id
                                             ? "a node keeps its id; remove it, and draw it with the new one"
                                             : fmt::format("{} is given twice; give it once", rows.front()->name));
    }
    if (rows.size() > 1) {
        return take_for_any_node(rows, value);
    }
    if (means_default(*rows.front(), value)) {
        command_.resets.push_back(&rows.front()->key());
        return {};
    }
    return assign(*rows.front(), value);
}

Result<void> CommandBuilder::assign(const Attribute& row, const Written& value) {
    if (&row == &attr::id) {
        return parse_name(row, value).map([this](std::string_view id) { command_.id = id; });
    }
    return store(row, parse_value(row, value, *limits_));
}

Result<void> CommandBuilder::store(const Attribute& row, Result<Value>&& parsed) {
    return std::move(parsed).map([&](Value&& value) { command_.settings.set(row.key(), std::move(value)); });
}

Result<Command> CommandBuilder::finish() {
    for (const Attribute* positional : verb().positionals.first(verb().required_positionals())) {
        if (!has_value(*positional)) {
            return no_value_for(*positional);
        }
    }
    return std::move(command_);
}

tl::unexpected<Error> CommandBuilder::no_value_for(const Attribute& positional) const {
    return refuse(ErrorCode::syntax, fmt::format("no value for {}; use {}", positional.name, usage(verb())));
}

bool CommandBuilder::has_value(const Attribute& row) const {
    return &row == &attr::id ? !command_.id.empty() : command_.settings.has(row.key());
}

bool CommandBuilder::is_given(const Attribute& row) const {
    return has_value(row) || std::ranges::count(command_.resets, &row.key()) > 0 ||
           std::ranges::count(command_.readings, &row, &Command::Reading::row) > 0;
}

// Reading the value once for each row keeps that work off the thread that knows the node.
Result<void> CommandBuilder::take_for_any_node(AttributeList rows, const Written& value) {
    bool suits_a_row = false;
    for (const Attribute* row : rows) {
        Command::Reading reading{.row = row};
        if (!means_default(*row, value)) {
            reading.value = parse_value(*row, value, *limits_);
        }
        suits_a_row = suits_a_row || !reading.value || reading.value->has_value();
        command_.readings.push_back(std::move(reading));
    }
    if (const auto& first = command_.readings[command_.readings.size() - rows.size()].value; first && !suits_a_row) {
        return tl::make_unexpected(first->error());
    }
    return {};
}

}  // namespace scanfill
