#pragma once

#include <optional>

#include "core/scene/scene.hpp"

namespace scanfill {

// The top named node that paints at a point of the scene, even if in a transparent colour. A node with no id counts for
// the nearest named group above it other than the root. Takes time in proportion to the scene.
std::optional<Slot> hit(const Scene& scene, Point point, std::string_view output = {});

}  // namespace scanfill
