#pragma once

#include <optional>

#include "core/scene/scene.hpp"

namespace scanfill {

// The top named node that paints at a point of the scene, even if in a transparent colour. A node with no id counts for
// the nearest named group above it other than the root. Takes time in proportion to the scene.
std::optional<Slot> hit(const Scene& scene, Point point, std::string_view output = {});

// The top node that takes touches and paints at the point. A group takes those on its children, unless they take their
// own. Other shapes let touches through, and are not traced.
std::optional<Slot> touched(const Scene& scene, Point point, std::string_view output = {});

// Whether a node other than the root, or one below it, paints at the point, whatever covers it or clips its parents.
bool paints_at(const Scene& scene, Slot slot, Point point, std::string_view output = {});

}  // namespace scanfill
