#include "core/protocol/session.hpp"

#include <fmt/format.h>

#include "core/protocol/help.hpp"

namespace scanfill {

Outcome Session::run(Result<Command> parsed) {
    if (!parsed) {
        return Reply(tl::unexpect, std::move(parsed.error()));
    }
    Command& command = *parsed;
    switch (command.action()) {
        case Action::draw: return draw(command);
        case Action::set: return set(command);
        case Action::remove: return remove(command);
        case Action::clear: return clear(command);
        case Action::help: return help_reply(command.settings.get(attr::verb));
        case Action::background: scene_->update(root_slot, command.settings); return Reply();
        default: return std::move(command);
    }
}

Reply Session::draw(Command& command) {
    const std::optional<Slot> existing = command.id.empty() ? std::nullopt : scene_->find(command.id);
    if (existing == root_slot) {
        return refuse(ErrorCode::value, R"(id cannot be "root", which names the top group; use another name)");
    }
    if (!existing && scene_->node_count() >= limits_.nodes) {
        return refuse(
            ErrorCode::limit,
            fmt::format("the scene may have at most {} nodes; remove some, or reuse their ids", limits_.nodes));
    }
    Node node{command.verb->kind, std::move(command.id), std::move(command.settings)};
    if (existing) {
        scene_->replace(*existing, std::move(node));
    } else {
        scene_->add(std::move(node));
    }
    return {};
}

Reply Session::set(Command& command) {
    return find(command.id).and_then([&](Slot slot) -> Reply {
        if (Result<void> fitted = fit_to_node(command, *scene_->entry(slot).node); !fitted) {
            return tl::make_unexpected(std::move(fitted.error()));
        }
        scene_->update(slot, command.settings);
        return {};
    });
}

Reply Session::remove(const Command& command) {
    return find(command.id).and_then([&](Slot slot) -> Reply {
        if (slot == root_slot) {
            return refuse(ErrorCode::value, R"("root" cannot be removed; use clear to empty it)");
        }
        scene_->remove(slot);
        return {};
    });
}

Reply Session::clear(const Command& command) {
    return find(command.id.empty() ? root_id : command.id).and_then([&](Slot slot) -> Reply {
        if (scene_->entry(slot).node->kind != NodeKind::group) {
            return refuse(ErrorCode::value,
                          fmt::format("{} is not a group; use remove to take it away", excerpt(command.id)));
        }
        scene_->clear(slot);
        return {};
    });
}

Result<Slot> Session::find(std::string_view id) const {
    if (const std::optional<Slot> slot = scene_->find(id)) {
        return *slot;
    }
    return refuse(ErrorCode::not_found, fmt::format("no node has the id {}", excerpt(id)));
}

}  // namespace scanfill
