#pragma once

#include "daemon/display/display.hpp"
#include "daemon/system/os_error.hpp"

namespace scanfill {

// Screens whose two buffers are plain memory, 1920x1080 at 60 Hz unless told: one for each output that the settings
// name, or else one called "headless".
OsResult<std::unique_ptr<Display>> open_headless(const DisplaySettings& settings);

}  // namespace scanfill
