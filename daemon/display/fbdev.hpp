#pragma once

#include <string>

#include "daemon/display/display.hpp"

namespace scanfill {

// Whether the settings' device is a /dev/fbN, or a link to one.
bool names_framebuffer(const DisplaySettings& settings);

// Lights the framebuffer that the settings name, or all that can be drawn on. One that a DRM card emulates is used
// only if fbdev or that device was asked for, and never while another program holds the card.
// It logs why any is left dark, and `rescan` tries again.
std::unique_ptr<Display> open_fbdev(const DisplaySettings& settings);

// Lines that list the framebuffers, and say why one would stay dark. It changes nothing on any screen.
std::string probe_fbdev(const DisplaySettings& settings);

}  // namespace scanfill
