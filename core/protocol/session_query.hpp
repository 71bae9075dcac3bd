#pragma once

#include "core/protocol/command.hpp"
#include "core/protocol/reply.hpp"
#include "core/scene/scene.hpp"

namespace scanfill {

// Answers `get`, `list`, `dump` or `hit`, on any thread. It can take time in proportion to the scene.
Reply answer_query(const Scene& scene, const Command& command);

}  // namespace scanfill
