#pragma once

#include <unordered_map>
#include <vector>

#include "core/scene/scene.hpp"

namespace scanfill {

// What a `begin replace=` has sent so far. The group's old descendants stay in the scene as stale nodes, which commands
// cannot see, so that a node that is sent again can have its old slot and place, and cause no damage.
//
// Among siblings, the order of sending is the order of arrival; so every sibling after the last one sent is stale.
class Replacement {
public:
    explicit Replacement(Slot group) : group_(group) {}

    Slot group() const { return group_; }
    bool is_stale(const Scene& scene, Slot slot) const;

    // The stale unnamed child whose place an unnamed node should take: an equal one if that is near.
    std::optional<Slot> stale_match(const Scene& scene, const Node& node, Slot parent) const;
    // Brings a stale node back as the parent's latest child. It moves only if it has to.
    void revive(Scene& scene, Slot slot, Slot parent);
    // For a node that has become the latest of its siblings.
    void note_sent(const Scene& scene, Slot slot);

    // Removes the stale nodes below `top`.
    void prune(Scene& scene, Slot top) const;

    // Set by whoever has pruned the whole group, so that it is not done again.
    bool is_pruned() const { return is_pruned_; }
    void note_pruned() { is_pruned_ = true; }

    // For a `clear` of the group: all in it is stale again, and its canvases come back blank.
    void start_over() {
        *this = Replacement(group_);
        keeps_pixels_ = false;
    }
    bool keeps_pixels() const { return keeps_pixels_; }

private:
    struct Place {
        Slot slot = no_slot;
        std::uint64_t arrival = 0;
    };

    bool was_sent(Slot slot) const { return slot < sent_.size() && sent_[slot]; }

    Slot group_;
    std::vector<bool> sent_;                     // by slot
    std::unordered_map<Slot, Place> last_sent_;  // by parent
    bool is_pruned_ = false;
    bool keeps_pixels_ = true;
};

}  // namespace scanfill
