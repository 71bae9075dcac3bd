#include "core/scene/scene_merge.hpp"

#include <algorithm>

namespace scanfill {
namespace {

bool has_same_group(const Scene& one, const Scene& other, Slot group) {
    const SceneEntry& entry = one.entry(group);
    return entry.node && is_group(entry.node->kind) && entry.arrival == other.entry(group).arrival &&
           one.depth(group) == other.depth(group);
}

}  // namespace

std::optional<Scene> merge_changes(Scene target, const Scene& base, const Scene& changed, std::span<const Slot> slots) {
    std::vector<Slot> arrivals;
    for (const Slot slot : slots) {
        const SceneEntry& before = base.entry(slot);
        const SceneEntry& after = changed.entry(slot);
        const SceneEntry& ours = target.entry(slot);
        if (before.node && (ours.node != before.node || ours.arrival != before.arrival)) return std::nullopt;
        if (before.node && after.node && before.arrival == after.arrival) {
            if (before.node->kind != after.node->kind) return std::nullopt;
            target.store(slot, after.node);
            continue;
        }
        if (before.node) {
            if (ours.first_child != no_slot) return std::nullopt;
            target.remove(slot);
        }
        if (after.node) arrivals.push_back(slot);
    }
    std::ranges::sort(arrivals, {}, [&](Slot slot) { return changed.entry(slot).arrival; });
    for (const Slot slot : arrivals) {
        const SceneEntry& after = changed.entry(slot);
        const bool id_is_taken = !after.node->id.empty() && target.find(after.node->id);
        if (id_is_taken || after.first_child != no_slot || !has_same_group(target, changed, after.parent)) {
            return std::nullopt;
        }
        target.add(after.node, after.parent);
    }
    return target;
}

}  // namespace scanfill
