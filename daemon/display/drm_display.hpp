#pragma once

#include <string>

#include "daemon/display/display.hpp"
#include "daemon/display/drm_choice.hpp"

namespace scanfill {

// Lights the first screen that works, on the card at `device`, or on any card if that is empty.
// With none it logs why, and the display has no outputs.
std::unique_ptr<Display> open_drm(const std::string& device, const ModeWish& wish);

}  // namespace scanfill
