#pragma once

#include <string>
#include <tl/expected.hpp>

#include "daemon/app/config.hpp"

namespace scanfill {

inline constexpr const char* default_config_path = "/etc/scanfill/scanfill.toml";

// Reads a TOML file. If anything is wrong with it, gives a line `FILE:LINE: cause` for each fault.
tl::expected<Config, std::string> read_config_file(const std::string& path);

}  // namespace scanfill
