#pragma once

#include <span>

#include "core/scene/scene.hpp"

namespace scanfill {

// Repeats in `target` what made `changed` out of `base`; both are forks of it. `slots` is changed.changed_slots(base).
//
// It carries over new attributes, and childless nodes that came, went or moved. Anything else, or a node that `target`
// has changed too, gives nothing. Time is proportional to the slots.
std::optional<Scene> merge_changes(Scene target, const Scene& base, const Scene& changed, std::span<const Slot> slots);

}  // namespace scanfill
