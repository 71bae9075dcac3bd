#include "tests/bench/drawing.hpp"

#include <algorithm>

namespace scanfill::bench {
namespace {

std::vector<const Node*> in_paint_order(const Scene& scene, Slot parent) {
    std::vector<const Node*> nodes;
    for (Slot slot = scene.entry(parent).first_child; slot != no_slot; slot = scene.entry(slot).next_sibling) {
        nodes.push_back(scene.entry(slot).node.get());
    }
    std::ranges::stable_sort(nodes, {}, [](const Node* node) { return node->get(attr::z); });
    return nodes;
}

Figure figure_of(const Node& node) {
    const Point place{node.get(attr::x), node.get(attr::y)};
    switch (node.kind) {
        case NodeKind::rect: return Box{place.x, place.y, place.x + node.get(attr::w), place.y + node.get(attr::h)};
        case NodeKind::circle: return Oval{place, node.get(attr::r), node.get(attr::r)};
        case NodeKind::ellipse: return Oval{place, node.get(attr::rx), node.get(attr::ry)};
        case NodeKind::polygon: return *node.get(attr::points)->outline();
        default: break;
    }
    return Outline{};
}

}  // namespace

Drawing drawing_of(const Scene& scene) {
    Drawing drawing{scene.background()};
    for (const Node* node : in_paint_order(scene, root_slot)) {
        const Paint paint = node->get(attr::fill);
        const Color* fill = std::get_if<Color>(&paint);
        if (fill != nullptr && node->get(attr::visible))
            drawing.marks.push_back({figure_of(*node), *fill, node->get(attr::rule)});
    }
    return drawing;
}

}  // namespace scanfill::bench
