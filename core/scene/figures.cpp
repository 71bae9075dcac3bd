#include "core/scene/figures.hpp"

#include "core/geometry/overlap.hpp"

namespace scanfill {

Figure figure_of(const Node& node, Size screen) {
    const Paint fill = node.get(attr::fill);
    if (!fill || !node.get(attr::visible)) return {};
    const FillStyle style{Ink::from(*fill), node.get(attr::rule), node.get(attr::antialias)};
    const Point at{node.get(attr::x), node.get(attr::y)};
    const auto ellipse = [&](double radius_x, double radius_y) {
        return Figure(std::make_shared<Path>(Path::ellipse(at, radius_x, radius_y)), {}, style, screen);
    };
    switch (node.kind) {
        case NodeKind::polygon: {
            const auto outline = node.get(attr::points);
            return {outline, find_doubled_edges(*outline), {}, style, screen};
        }
        case NodeKind::rect:
            return {Box{at.x, at.y, at.x + node.get(attr::w), at.y + node.get(attr::h)}, {}, style, screen};
        case NodeKind::circle: return ellipse(node.get(attr::r), node.get(attr::r));
        case NodeKind::ellipse: return ellipse(node.get(attr::rx), node.get(attr::ry));
        case NodeKind::group: break;
    }
    return {};
}

}  // namespace scanfill
