#include "core/scene/figures.hpp"

namespace scanfill {

Figure figure_of(const Node& node, Size screen) {
    const Paint fill = node.get(attr::fill);
    if (!std::holds_alternative<Color>(fill) || !node.get(attr::visible)) return {};
    const FillStyle style{Ink::from(std::get<Color>(fill)), node.get(attr::rule), node.get(attr::antialias)};
    const Point at{node.get(attr::x), node.get(attr::y)};
    const auto ellipse = [&](double radius_x, double radius_y) {
        return Figure(std::make_shared<Path>(Path::ellipse(at, radius_x, radius_y)), {}, style, screen);
    };
    switch (node.kind) {
        case NodeKind::polygon: {
            const auto shape = node.get(attr::points);
            return {std::shared_ptr<const Outline>(shape, shape->outline()), shape->doubled(), {}, style, screen};
        }
        case NodeKind::rect:
            return {Box{at.x, at.y, at.x + node.get(attr::w), at.y + node.get(attr::h)}, {}, style, screen};
        case NodeKind::circle: return ellipse(node.get(attr::r), node.get(attr::r));
        case NodeKind::ellipse: return ellipse(node.get(attr::rx), node.get(attr::ry));
        default: break;
    }
    return {};
}

}  // namespace scanfill
