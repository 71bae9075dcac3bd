#pragma once

#include <string>

#include "core/geometry/box.hpp"

namespace scanfill {

// What one screen shows of the scene. All sizes are upright.
struct Viewport {
    Size size;
    // The area that the scene and its view are laid over: several screens side by side, or just this one.
    Size desk = size;
    Point corner;      // of this screen on the desk, in whole pixels
    std::string name;  // as `output=` gives it; a screen with no name shows every node

    friend bool operator==(const Viewport&, const Viewport&) = default;
};

}  // namespace scanfill
