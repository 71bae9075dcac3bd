#pragma once

#include <variant>

#include "core/protocol/command.hpp"
#include "core/protocol/reply.hpp"
#include "core/scene/scene.hpp"

namespace scanfill {

// The reply to send, or the command handed back because it is the host's to carry out and answer.
using Outcome = std::variant<Reply, Command>;

// Runs the commands of one connection or file, on the thread that owns the scene. The scene must outlive it.
class Session {
public:
    Session(Scene& scene, const Limits& limits) : scene_(&scene), limits_(limits) {}

    // Takes whatever parse_command gave, errors too, in the order of the lines. A refusal changes nothing.
    Outcome run(Result<Command> parsed);

private:
    Reply draw(Command& command);
    Reply set(Command& command);
    Reply remove(const Command& command);
    Reply clear(const Command& command);
    Result<Slot> find(std::string_view id) const;

    Scene* scene_;
    Limits limits_;
};

}  // namespace scanfill
