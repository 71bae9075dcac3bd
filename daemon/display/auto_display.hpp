#pragma once

#include "daemon/display/display.hpp"

namespace scanfill {

// The back end that the settings ask for. The automatic one is DRM, and fbdev for as long as DRM has no screen;
// `rescan` moves between them. It never fails: with no screen it logs why, and has no outputs.
std::unique_ptr<Display> open_display(const DisplaySettings& settings);

}  // namespace scanfill
