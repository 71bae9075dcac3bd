#pragma once

#include <string>

#include "daemon/input/settings.hpp"

namespace scanfill {

// Lines that list the input devices, and say what would keep any from working. Grabs none. Blocks.
std::string probe_input(const InputSettings& settings);

}  // namespace scanfill
