#pragma once

#include "core/protocol/command.hpp"
#include "core/scene/content.hpp"
#include "core/scene/scene.hpp"

namespace scanfill {

// The content that a command's node will need, to be made before the command is applied.
struct ContentOrder {
    const ContentMaker* maker = nullptr;
    Node node;  // as it will be, with the content that it has so far
    double pixel_scale = 1;
};

// Nothing if the command needs no content, or has what it needs. It takes over the node's present content if that will
// do. A command that is going to be refused needs none.
std::optional<ContentOrder> content_to_make(const Scene& scene, Command& command, const std::function<Size()>& screen);

}  // namespace scanfill
