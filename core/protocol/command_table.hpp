#pragma once

#include <span>
#include <string_view>

#include "core/scene/node.hpp"

namespace scanfill {

// What a verb does. Those from `sync` on need a screen, so the program that hosts the scene carries them out.
enum class Action : std::uint8_t { draw, background, set, remove, clear, help, sync, pixel, screenshot, info, stats };

constexpr bool is_for_host(Action action) {
    return action >= Action::sync;
}

using AttributeList = std::span<const Attribute* const>;

// A row of the command table.
struct Verb {
    std::string_view name;
    Action action = Action::draw;
    NodeKind kind = NodeKind::group;  // of the node that it draws
    AttributeList positionals;
    std::size_t optional_positionals = 0;  // how many of the last may be left out
    AttributeList attributes;              // what it takes as name=value
    std::string_view help;

    // Whether the attribute is among its positionals or attributes.
    bool takes(const Attribute& attribute) const;
    std::size_t required_positionals() const { return positionals.size() - optional_positionals; }
};

std::span<const Verb> all_verbs();

// Names are found in any letter case. Null if no verb has the name, or takes it.
const Verb* find_verb(std::string_view name);
const Attribute* find_attribute(std::string_view name);

// The verb that draws a kind of node, and so says what `set` may change on it.
const Verb& verb_of(NodeKind kind);

}  // namespace scanfill
