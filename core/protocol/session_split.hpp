#pragma once

#include "core/protocol/command.hpp"
#include "core/protocol/reply.hpp"

namespace scanfill {

// Answers `split`, on any thread. It needs no scene, and can take a second or more.
Reply split_reply(const Command& command, const Limits& limits);

}  // namespace scanfill
