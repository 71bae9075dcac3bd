#include "core/scene/weight.hpp"

#include "core/scene/content.hpp"
#include "core/scene/scene_walk.hpp"

namespace scanfill {
namespace {

// Path text stands for several times its size in curves.
constexpr std::size_t bytes_per_path_letter = 4;

std::size_t bulk_bytes(const Value& value) {
    if (const auto* const shape = std::get_if<Shared<Shape>>(&value)) {
        return shape->data->outline()->points.size() * sizeof(Point);
    }
    if (const auto* const shape = std::get_if<Shared<SpaceShape>>(&value))
        return shape->data->depths.size() * sizeof(Point3);
    if (const auto* const path = std::get_if<Shared<WrittenPath>>(&value)) {
        return path->data->text.size() * bytes_per_path_letter;
    }
    if (const auto* const bitmap = std::get_if<Shared<Bitmap>>(&value)) {
        return sizeof(std::uint32_t) * bitmap->data->width() * bitmap->data->height();
    }
    if (const auto* const text = std::get_if<Shared<std::string>>(&value)) return text->data->size();
    if (const auto* const list = std::get_if<Shared<std::vector<double>>>(&value))
        return list->data->size() * sizeof(double);
    return 0;
}

}  // namespace

std::size_t weight_of(const Settings& settings) {
    std::size_t bytes = 0;
    for (const Settings::Setting& setting : settings) bytes += bulk_bytes(setting.value);
    return 1 + bytes / bytes_per_weight;
}

bool can_be_flattened(const Node& node) {
    return node.id.empty() && !node.has(attr::output) && !takes_touch(node) && !node.has(attr::ttl) &&
           !node.has(attr::when) && !node.animations && node.kind != NodeKind::pages && node.kind != NodeKind::face &&
           !(node.content && node.content->changes_by_itself(node));
}

std::size_t run_weight_of(const Node& node) {
    if (!can_be_flattened(node)) return 0;
    if (node.kind == NodeKind::canvas) return 1;
    return weight_of(node.settings) + (node.content ? node.content->bytes() / bytes_per_weight : 0);
}

bool is_heavy_tree(const Scene& scene, Slot top) {
    if (top == root_slot && scene.node_count() > heavy_weight) return true;
    std::size_t weight = 0;
    return !walk_tree(scene, top, [&](Slot slot) {
        weight += weight_of(scene.entry(slot).node->settings);
        return weight <= heavy_weight;
    });
}

}  // namespace scanfill
