#include "core/protocol/session_transaction.hpp"

#include <fmt/core.h>

#include "core/protocol/session_editor.hpp"
#include "core/protocol/session_lookup.hpp"
#include "core/scene/weight.hpp"

namespace scanfill {
namespace {

// Room to send a full scene, and as much again.
std::size_t most_weight(const Limits& limits) {
    return 2 * limits.nodes + heavy_weight;
}

// A node that ends as it began, by whatever way, must not be drawn again.
void restore_equal_nodes(Scene& scene, const Scene& before) {
    for (const Slot slot : scene.changed_slots(before)) {
        const NodePointer& old = before.entry(slot).node;
        const NodePointer& now = scene.entry(slot).node;
        if (old && now && old != now && *old == *now) scene.store(slot, old);
    }
}

}  // namespace

Transaction::Transaction(Scene& scene, const Limits& limits, std::string replaced_group)
    : limits_(limits),
      replaced_group_(std::move(replaced_group)),
      first_revision_(scene.revision()),
      draft_(scene.fork()) {
    if (replaces()) replacement_.emplace(draft_.find(replaced_group_).value());
}

Scene Transaction::preview() {
    Scene scene = draft_.fork();
    if (replacement_) replacement_->prune(scene, replacement_->group());
    return scene;
}

Reply Transaction::apply(Command command) {
    weight_ += weight_of(command.settings) + command.id.size() / bytes_per_weight;
    if (weight_ > most_weight(limits_)) {
        return refuse(ErrorCode::limit,
                      fmt::format("a transaction may hold about {} plain commands, and fewer long ones; split it up",
                                  2 * limits_.nodes));
    }
    has_heavy_command_ = has_heavy_command_ || is_heavy_edit(draft_, command) ||
                         (clears_root(command) && draft_.node_count() > heavy_weight);
    if (!first_refusal_) commands_.push_back(command);
    return Editor(draft_, limits_, replacement_ ? &*replacement_ : nullptr).apply(std::move(command));
}

void Transaction::spoil(const Error& error) {
    if (!first_refusal_) first_refusal_ = error;
}

void Transaction::take_effect_at(Seconds time) {
    for (Command& command : commands_) {
        command.time = time;
        animates_ = animates_ || command.action() == Action::animate;
    }
}

Reply Transaction::commit_to(Scene& scene) {
    const Scene before = scene.fork();
    if (scene.revision() == first_revision_ && !animates_) {
        scene = preview();
    } else if (const Reply reply = replay(scene); !reply) {
        return refuse(reply.error().code,
                      "nothing was committed, because another client changed the scene: " + reply.error().message);
    }
    restore_equal_nodes(scene, before);
    return {};
}

bool Transaction::is_heavy_to_commit(const Scene& scene) const {
    if (has_heavy_command_ || weight_ > heavy_weight) return true;
    const std::optional<Slot> group = replaces() ? scene.find(replaced_group_) : std::nullopt;
    return group && is_heavy_tree(scene, *group);
}

Reply Transaction::replay(Scene& scene) const {
    std::optional<Replacement> replacement;
    if (replaces()) {
        const Result<Slot> group = find_group(scene, replaced_group_, "replace");
        if (!group) return tl::unexpected(group.error());
        replacement.emplace(*group);
    }
    Editor editor(scene, limits_, replacement ? &*replacement : nullptr);
    for (const Command& command : commands_) {
        if (Reply reply = editor.apply(Command(command)); !reply) return reply;
    }
    if (replacement) replacement->prune(scene, replacement->group());
    return {};
}

}  // namespace scanfill
