#include "core/protocol/session_replacement.hpp"

#include "core/scene/scene_walk.hpp"

namespace scanfill {
namespace {

// How many old siblings in a row may be left out before the unnamed ones after them are no longer recognised.
constexpr int siblings_searched = 16;

}  // namespace

bool Replacement::is_stale(const Scene& scene, Slot slot) const {
    return slot != group_ && !was_sent(slot) && scene.is_within(slot, group_);
}

std::optional<Slot> Replacement::stale_match(const Scene& scene, const Node& node, Slot parent) const {
    if (!scene.is_within(parent, group_)) return std::nullopt;
    Slot slot = scene.entry(parent).first_child;
    if (const auto last = last_sent_.find(parent); last != last_sent_.end()) {
        const SceneEntry& entry = scene.entry(last->second.slot);
        slot = entry.arrival == last->second.arrival && entry.parent == parent ? entry.next_sibling : no_slot;
    }
    std::optional<Slot> first_unnamed;
    for (int count = 0; count < siblings_searched && slot != no_slot; ++count, slot = scene.entry(slot).next_sibling) {
        const Node& old = *scene.entry(slot).node;
        if (!old.id.empty() || was_sent(slot)) continue;
        if (old == node) return slot;
        if (!first_unnamed) first_unnamed = slot;
    }
    return first_unnamed;
}

void Replacement::revive(Scene& scene, Slot slot, Slot parent) {
    if (scene.entry(slot).parent != parent) {
        scene.clear(slot);  // they are all stale, and might lie too deep in the new place
        scene.move(slot, parent);
    } else if (scene.entry(slot).arrival < last_sent_[parent].arrival) {
        scene.move(slot, parent);
    }
    sent_.resize(std::max<std::size_t>(sent_.size(), scene.slot_count()));
    sent_[slot] = true;
    last_sent_[parent] = {slot, scene.entry(slot).arrival};
}

void Replacement::note_sent(const Scene& scene, Slot slot) {
    sent_.resize(std::max<std::size_t>(sent_.size(), scene.slot_count()));
    walk_tree(scene, slot, [&](Slot each) {
        sent_[each] = true;
        return true;
    });
    last_sent_[scene.entry(slot).parent] = {slot, scene.entry(slot).arrival};
}

void Replacement::prune(Scene& scene, Slot top) const {
    for (Slot child = scene.entry(top).first_child; child != no_slot;) {
        const Slot next = scene.entry(child).next_sibling;
        if (is_stale(scene, child)) {
            scene.remove(child);
        } else {
            prune(scene, child);
        }
        child = next;
    }
}

}  // namespace scanfill
