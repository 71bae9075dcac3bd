#pragma once

#include <string>
#include <tl/expected.hpp>

#include "core/scene/scene.hpp"

namespace scanfill {

// The scene of a file, or of standard input for `-`. An error has a line for each fault, as FILE:LINE: cause.
tl::expected<Scene, std::string> read_scene_file(const std::string& path, Size screen);

}  // namespace scanfill
