#include "core/protocol/command_table.hpp"

#include <array>

#include "core/color/css_text.hpp"

namespace scanfill {
namespace {

template <const auto&... keys>
constexpr std::array<const Attribute*, sizeof...(keys)> list_of{&keys...};

template <const auto&... own>
constexpr auto node_with = list_of<own..., attr::id, attr::z, attr::visible>;

template <const auto&... own>
constexpr auto shape_with = node_with<own..., attr::fill, attr::rule, attr::antialias>;

constexpr Verb drawing_verb(std::string_view name, NodeKind kind, AttributeList positionals, AttributeList attributes,
                            std::string_view help) {
    return {.name = name, .kind = kind, .positionals = positionals, .attributes = attributes, .help = help};
}

// No command draws the root, but its row says what `set` may change on it.
constexpr Verb root_row = drawing_verb("root", NodeKind::group, {}, node_with<attr::background>, {});

constexpr std::array verb_rows{
    drawing_verb("polygon", NodeKind::polygon, list_of<attr::points>, shape_with<>,
                 "Fills a polygon, which may be concave, cross itself or have holes."),
    drawing_verb("rect", NodeKind::rect, list_of<attr::x, attr::y, attr::w, attr::h>, shape_with<>,
                 "Fills a rectangle whose top left corner is at X, Y."),
    drawing_verb("circle", NodeKind::circle, list_of<attr::x, attr::y, attr::r>, shape_with<>,
                 "Fills a circle around X, Y."),
    drawing_verb("ellipse", NodeKind::ellipse, list_of<attr::x, attr::y, attr::rx, attr::ry>, shape_with<>,
                 "Fills an ellipse around X, Y."),
    Verb{.name = "background",
         .action = Action::background,
         .positionals = list_of<attr::background>,
         .help = "Sets the colour behind every node."},
    Verb{.name = "set",
         .action = Action::set,
         .positionals = list_of<attr::id>,
         .help = "Changes attributes or positional values of a node, each given as name=value."},
    Verb{.name = "remove", .action = Action::remove, .positionals = list_of<attr::id>, .help = "Removes a node."},
    Verb{.name = "clear",
         .action = Action::clear,
         .positionals = list_of<attr::id>,
         .optional_positionals = 1,
         .help = "Empties a group, root unless told. The background stays."},
    Verb{.name = "sync", .action = Action::sync, .help = "Waits until the screen shows every earlier command."},
    Verb{.name = "pixel",
         .action = Action::pixel,
         .positionals = list_of<attr::x, attr::y>,
         .help = "Gives the colour that the screen shows at X, Y."},
    Verb{.name = "screenshot", .action = Action::screenshot, .help = "Gives what the screen shows, as a PNG."},
    Verb{.name = "info", .action = Action::info, .help = "Describes the daemon and its screens."},
    Verb{.name = "stats", .action = Action::stats, .help = "Counts the work done since the daemon started."},
    Verb{.name = "help",
         .action = Action::help,
         .positionals = list_of<attr::verb>,
         .optional_positionals = 1,
         .help = "Lists the commands, or explains one."},
};

NameIndex<Attribute> index_attributes() {
    NameIndex<Attribute> index;
    for (const Verb& verb : verb_rows) {
        for (const AttributeList list : {verb.positionals, verb.attributes}) {
            for (const Attribute* attribute : list) {
                index.add(*attribute);
            }
        }
    }
    return index;
}

}  // namespace

bool Verb::takes(const Attribute& attribute) const {
    return std::ranges::count(positionals, &attribute) > 0 || std::ranges::count(attributes, &attribute) > 0;
}

std::span<const Verb> all_verbs() {
    return verb_rows;
}

const Verb* find_verb(std::string_view name) {
    static const auto index = index_by_name<Verb>(verb_rows);
    return index.find(name);
}

const Attribute* find_attribute(std::string_view name) {
    static const auto index = index_attributes();
    return index.find(name);
}

const Verb& verb_of(NodeKind kind) {
    const auto found = std::ranges::find_if(
        verb_rows, [kind](const Verb& verb) { return verb.action == Action::draw && verb.kind == kind; });
    return found != verb_rows.end() ? *found : root_row;
}

}  // namespace scanfill
