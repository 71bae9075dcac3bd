#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "daemon/client/failure.hpp"

namespace scanfill {

// Replaces a file in one step, so that a reader sees the old content or the new, and a failure keeps the old.
// Links are followed. `-` is standard output; it, a pipe or a device is simply written to.
Attempt<> write_output_file(const std::string& path, std::span<const std::uint8_t> content);

}  // namespace scanfill
