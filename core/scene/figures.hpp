#pragma once

#include "core/raster/figure.hpp"
#include "core/scene/node.hpp"

namespace scanfill {

// What a node draws on a screen.
Figure figure_of(const Node& node, Size screen);

}  // namespace scanfill
