// A rough measure of what nodes cost, in memory and in time. A plain shape weighs 1.
#pragma once

#include "core/scene/scene.hpp"

namespace scanfill {

// Work on more than this takes longer than a client's turn.
inline constexpr std::size_t heavy_weight = 2048;

inline constexpr std::size_t bytes_per_weight = 512;

// 1, and more for many points, long text and pixels.
std::size_t weight_of(const Settings& settings);
// Whether a node has no name and does nothing but paint, so that pixels can stand in for it.
bool can_be_flattened(const Node& node);
// What a node counts for in a run of unnamed ones. Flattening cannot make pixels any lighter, so they count for
// nothing.
std::size_t run_weight_of(const Node& node);

// Whether the node and all below it pass heavy_weight. It looks no further than that.
bool is_heavy_tree(const Scene& scene, Slot top);

}  // namespace scanfill
