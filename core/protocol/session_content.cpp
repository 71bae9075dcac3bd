#include "core/protocol/session_content.hpp"

#include "core/scene/placement.hpp"

namespace scanfill {

std::optional<ContentOrder> content_to_make(const Scene& scene, Command& command, const std::function<Size()>& screen) {
    const bool draws = command.action() == Action::draw;
    if (draws ? content_maker(command.verb->kind) == nullptr : !command.verb->changes_a_node()) return std::nullopt;
    const Slot slot = command.id.empty() ? no_slot : scene.find(command.id).value_or(no_slot);
    const Node* const old = slot != no_slot ? scene.entry(slot).node.get() : nullptr;

    Node node;
    if (draws) {
        node = {.kind = command.verb->kind, .settings = command.settings};
    } else {
        if (old == nullptr || !old->content) return std::nullopt;
        Command fitted = command;
        if (!fit_to_node(fitted, *old)) return std::nullopt;
        node = changed_by(fitted, *old);
    }
    // An animation starts from values that have moved on since its content was ordered.
    if (command.content && (command.action() == Action::animate || command.content->suits(node))) return std::nullopt;
    node.content = old != nullptr && old->kind == node.kind ? old->content : nullptr;

    const ContentMaker* const maker = content_maker(node.kind);
    const auto names_file = [](const auto& setting) { return setting.attribute->name == "src"; };
    const bool reads_again = maker->reads_files && std::ranges::any_of(command.settings, names_file);
    if (node.content && !reads_again && node.content->suits(node)) {
        command.content = node.content;
        return std::nullopt;
    }
    const Slot parent =
        scene.find(node.get(attr::parent)).value_or(slot != no_slot ? scene.entry(slot).parent : root_slot);
    const double scale = node.has(attr::into) ? 1 : pixel_scale_within(scene, parent, screen());
    return ContentOrder{maker, std::move(node), scale};
}

}  // namespace scanfill
