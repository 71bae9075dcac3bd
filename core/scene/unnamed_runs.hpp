// No command can name an unnamed node, so a long run of them can turn into pixels without anyone missing them.
// A run is the unnamed siblings of equal z that paint one after another.
#pragma once

#include <optional>

#include "core/scene/limits.hpp"
#include "core/scene/scene.hpp"

namespace scanfill {

enum class Flattening : std::uint8_t {
    long_runs,  // those that weigh more than Limits::unnamed_run
    for_room,   // short ones too, because the node limit is near
};

// Takes constant time. It says so seldom enough that flattening adds a constant to the cost of each node, as long as
// the caller then restarts the scene's unnamed growth. Unless `is_eager`, it waits for the node limit itself.
std::optional<Flattening> flattening_due(const Scene& scene, const Limits& limits, bool is_eager);

// Paints the older part of each such run into an unnamed canvas at its place, whose pixels lie on the screen's.
// What is more than half a screen beyond the screen's edges is lost. It visits the whole scene.
void flatten_unnamed_runs(Scene& scene, Flattening which, Size screen, const Limits& limits);

}  // namespace scanfill
