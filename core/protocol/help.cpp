#include "core/protocol/help.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/protocol/json.hpp"
#include "core/protocol/suggestion.hpp"
#include "core/protocol/value_errors.hpp"
#include "core/protocol/value_text.hpp"
#include "core/protocol/values.hpp"

namespace scanfill {
namespace {

template <typename Items, typename ToJson>
std::string json_array(const Items& items, const ToJson& to_json) {
    std::string json;
    for (const auto& item : items) {
        json += json.empty() ? "" : ",";
        json += to_json(item);
    }
    return '[' + json + ']';
}

std::string default_json(const Attribute& attribute) {
    std::string json;
    append_json(json, attribute, nullptr);
    return json;
}

std::string attribute_fields(const Attribute& attribute) {
    return fmt::format(R"("name":{},"takes":{},"help":{})", json_string(attribute.name),
                       json_string(accepted_values(attribute)), json_string(attribute.help));
}

std::string verb_fields(const Verb& verb) {
    return fmt::format(R"("verb":{},"usage":{},"help":{})", json_string(verb.name), json_string(usage(verb)),
                       json_string(verb.help));
}

std::string verb_in_full(const Verb& verb) {
    const auto positional = [](const Attribute* each) { return '{' + attribute_fields(*each) + '}'; };
    const auto named = [](const Attribute* each) {
        return fmt::format(
            R"({{{},"default":{}{}}})", attribute_fields(*each), default_json(*each),
            each->varying_default.empty() ? "" : R"(,"default-note":)" + json_string(each->varying_default));
    };
    return fmt::format(R"({{{},"positionals":{},"attributes":{}}})", verb_fields(verb),
                       json_array(verb.positionals, positional), json_array(verb.attributes, named));
}

void collect_names(AttributeList list, std::vector<std::string_view>& names) {
    for (const Attribute* attribute : list) {
        if (std::ranges::count(names, attribute->name) == 0) {
            names.push_back(attribute->name);
        }
    }
}

}  // namespace

std::string usage(const Verb& verb) {
    std::string text(verb.name);
    for (std::size_t index = 0; index < verb.positionals.size(); ++index) {
        std::string name(verb.positionals[index]->name);
        std::ranges::transform(name, name.begin(),
                               [](char letter) { return letter >= 'a' ? letter - 'a' + 'A' : letter; });
        text += index < verb.required_positionals() ? ' ' + name : " [" + name + ']';
    }
    return verb.attributes.empty() && !verb.changes_a_node() ? text : text + " [name=value...]";
}

Reply help_reply(std::string_view verb_name) {
    if (verb_name.empty()) {
        return json_array(all_verbs(), [](const Verb& verb) { return '{' + verb_fields(verb) + '}'; });
    }
    const Verb* verb = find_verb(verb_name);
    return verb != nullptr ? Reply(verb_in_full(*verb)) : unknown_verb(verb_name);
}

tl::unexpected<Error> unknown_verb(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Verb& verb : all_verbs()) {
        names.push_back(verb.name);
    }
    return refuse(ErrorCode::unknown, fmt::format("no command {}; {}", excerpt(name),
                                                  suggest(name, names).value_or("help lists them all")));
}

tl::unexpected<Error> unknown_attribute(const Verb& verb, std::string_view name) {
    const bool for_any_node = verb.changes_a_node();
    std::vector<std::string_view> names;
    collect_names(verb.attributes, names);
    collect_names(verb.positionals, names);
    for (const Verb& each : all_verbs()) {
        if (each.action == Action::draw && for_any_node) {
            collect_names(each.attributes, names);
            collect_names(each.positionals, names);
        }
    }
    return refuse(ErrorCode::unknown,
                  fmt::format("no attribute {} on {}; {}", excerpt(name), for_any_node ? "any node" : verb.name,
                              names.empty() ? "it takes none" : suggest_or_list(name, names)));
}

}  // namespace scanfill
