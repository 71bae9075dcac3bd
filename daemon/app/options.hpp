#pragma once

#include <cstdint>
#include <string>
#include <tl/expected.hpp>

#include "daemon/display/drm_choice.hpp"
#include "daemon/display/settings.hpp"

namespace scanfill {

struct Options {
    std::string socket;
    Backend backend = Backend::automatic;
    std::string device;  // empty means any card
    ModeWish mode;
    int threads = 0;  // 0 means every core
};

// The options, or the status to exit with, once the help, the version or the mistake has been printed.
tl::expected<Options, int> parse_options(int argc, const char* const* argv);

}  // namespace scanfill
