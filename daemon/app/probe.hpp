#pragma once

#include <string>

#include "daemon/app/options.hpp"

namespace scanfill {

// What `--probe` prints. It takes no device from a daemon that is running, and may block on a driver.
std::string probe_report(const Options& options);

}  // namespace scanfill
