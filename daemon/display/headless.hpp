#pragma once

#include "daemon/display/display.hpp"
#include "daemon/system/os_error.hpp"

namespace scanfill {

// One screen whose two buffers are plain memory.
OsResult<std::unique_ptr<Display>> open_headless(Size size, double refresh);

}  // namespace scanfill
