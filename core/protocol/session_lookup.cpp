#include "core/protocol/session_lookup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/color/css_text.hpp"
#include "core/protocol/command_table.hpp"
#include "core/protocol/suggestion.hpp"

namespace scanfill {
namespace {

// A feed that names a missing node on every line must stay cheap.
constexpr Slot most_slots_searched = 4096;
constexpr std::size_t most_letter_pairs_compared = 32'768;

std::optional<std::string> suggest_id(const Scene& scene, std::string_view word) {
    std::vector<std::string_view> ids;
    std::vector<std::string> lowered;  // as `suggest` wants them
    std::size_t letter_pairs = 0;
    for (Slot slot = 0; slot < std::min(scene.slot_count(), most_slots_searched); ++slot) {
        const NodePointer& node = scene.entry(slot).node;
        if (!node || node->id.empty() || node->id.size() > word.size() + 2 || node->id.size() + 2 < word.size())
            continue;
        letter_pairs += node->id.size() * word.size();
        if (letter_pairs > most_letter_pairs_compared) break;
        ids.emplace_back(node->id);
        std::ranges::transform(node->id, std::back_inserter(lowered.emplace_back()), ascii_lower);
    }
    const std::optional<std::string> hint =
        suggest(word, std::vector<std::string_view>(lowered.begin(), lowered.end()));
    for (std::size_t index = 0; hint && index < ids.size(); ++index) {
        if (hint->ends_with(excerpt(lowered[index]) + '?')) return "did you mean " + excerpt(ids[index]) + '?';
    }
    return std::nullopt;
}

}  // namespace

Result<Slot> find_node(const Scene& scene, std::string_view id) {
    if (const std::optional<Slot> slot = scene.find(id)) return *slot;
    const std::optional<std::string> nearest = suggest_id(scene, id);
    return refuse(ErrorCode::not_found, "no node has the id " + excerpt(id) + (nearest ? "; " + *nearest : ""));
}

Result<Slot> find_group(const Scene& scene, std::string_view id, std::string_view role) {
    return find_node(scene, id).and_then([&](Slot slot) { return require_kind(scene, slot, NodeKind::group, role); });
}

Result<Slot> require_kind(const Scene& scene, Slot slot, NodeKind kind, std::string_view role) {
    const Node& node = *scene.entry(slot).node;
    if (node.kind == kind || (is_group(kind) && is_group(node.kind))) return slot;
    return refuse(ErrorCode::value, fmt::format("{} cannot be {}, which is no {}; use the id of one", role,
                                                excerpt(node.id), verb_of(kind).name));
}

}  // namespace scanfill
