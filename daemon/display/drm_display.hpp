#pragma once

#include <string>

#include "daemon/display/display.hpp"

namespace scanfill {

class DrmMachine;

// Lights every enabled screen of the card that the settings name, or of all cards. With none it logs why, and the
// display has no outputs until a `rescan` finds some.
std::unique_ptr<Display> open_drm(const DisplaySettings& settings);
// `machine` must outlive the display.
std::unique_ptr<Display> open_drm(const DisplaySettings& settings, DrmMachine& machine);

// Lines that list the cards with their connectors, modes and formats, and say why a screen would stay dark.
// It changes nothing on any screen.
std::string probe_drm(const DisplaySettings& settings);
std::string probe_drm(const DisplaySettings& settings, DrmMachine& machine);

}  // namespace scanfill
