#include "core/protocol/session_query.hpp"

#include "core/protocol/quote.hpp"
#include "core/protocol/session_lookup.hpp"
#include "core/scene/hit.hpp"

namespace scanfill {

Reply answer_query(const Scene& scene, const Command& command) {
    const std::optional<Slot> top = hit(scene, {command.settings.get(attr::x), command.settings.get(attr::y)});
    if (!top) return "null";
    std::string json;
    quote(scene.entry(*top).node->id, json);
    return json;
}

}  // namespace scanfill
