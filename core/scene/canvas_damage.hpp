#pragma once

#include "core/geometry/transform.hpp"
#include "core/raster/damage.hpp"
#include "core/scene/node.hpp"

namespace scanfill {

// If the nodes are the same canvas but for their pixels, adds the places where those differ and returns true.
bool add_canvas_damage(const Node& before, const Node& after, const Transform& to_screen, Damage& damage);

}  // namespace scanfill
