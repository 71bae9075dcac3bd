#pragma once

#include <string_view>
#include <vector>

#include "core/protocol/session_host.hpp"
#include "core/scene/error.hpp"
#include "core/scene/limits.hpp"
#include "core/scene/scene.hpp"

namespace scanfill {

struct LineError {
    std::size_t line = 0;  // the first is 1
    Error error;
};

// The scene that a file of commands builds, or every line that was refused. Verbs that need a screen do nothing.
// `screen` is the size at which unnamed shapes are flattened, if there are more than the node limit.
tl::expected<Scene, std::vector<LineError>> load_scene(std::string_view text, const Limits& limits = {},
                                                       Size screen = usual_screen,
                                                       const PictureLoader& load_picture = {});

}  // namespace scanfill
