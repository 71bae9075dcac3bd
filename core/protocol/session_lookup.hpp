// Finding the node that a command names, or saying why not.
#pragma once

#include "core/scene/error.hpp"
#include "core/scene/scene.hpp"

namespace scanfill {

// The error suggests the nearest id among a bounded number of nodes.
Result<Slot> find_node(const Scene& scene, std::string_view id);
// `role` is the attribute that gave the id.
Result<Slot> find_group(const Scene& scene, std::string_view id, std::string_view role);

// The slot again if its node is of that kind.
Result<Slot> require_kind(const Scene& scene, Slot slot, NodeKind kind, std::string_view role);

}  // namespace scanfill
