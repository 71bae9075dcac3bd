#pragma once

#include "core/scene/scene.hpp"

namespace scanfill {

// Calls visit(slot) for `top` and all below it, parents first, until a call returns false. True if none did.
template <typename Visit>
bool walk_tree(const Scene& scene, Slot top, const Visit& visit) {
    if (!visit(top)) return false;
    for (Slot child = scene.entry(top).first_child; child != no_slot; child = scene.entry(child).next_sibling) {
        if (!walk_tree(scene, child, visit)) return false;
    }
    return true;
}

}  // namespace scanfill
