#include "tests/bench/drawing.hpp"

#include <map>
#include <numbers>

namespace scanfill::bench {
namespace {

std::vector<Slot> visible_children(const Scene& scene, Slot parent) {
    std::multimap<double, Slot> by_z;
    for (Slot slot = scene.entry(parent).first_child; slot != no_slot; slot = scene.entry(slot).next_sibling) {
        if (const Node& node = *scene.entry(slot).node; node.get(attr::visible)) by_z.emplace(node.get(attr::z), slot);
    }
    std::vector<Slot> slots;
    slots.reserve(by_z.size());
    for (const auto& [z, slot] : by_z) slots.push_back(slot);
    return slots;
}

Figure figure_of(const Node& node) {
    const Point place{node.get(attr::x), node.get(attr::y)};
    switch (node.kind) {
        case NodeKind::rect: return Box{place.x, place.y, place.x + node.get(attr::w), place.y + node.get(attr::h)};
        case NodeKind::circle: return Oval{place, node.get(attr::r), node.get(attr::r)};
        case NodeKind::ellipse: return Oval{place, node.get(attr::rx), node.get(attr::ry)};
        case NodeKind::polygon:
        case NodeKind::polyline: return *node.get(attr::points);
        case NodeKind::path: return *node.get(attr::d);
        default: throw std::invalid_argument("peers are not given this kind of node");
    }
}

Box bounds_of(const Figure& figure) {
    if (const auto* shape = std::get_if<Shape>(&figure)) return shape->bounds();
    if (const auto* box = std::get_if<Box>(&figure)) return *box;
    const auto& [centre, rx, ry] = std::get<Oval>(figure);
    return {centre.x - rx, centre.y - ry, centre.x + rx, centre.y + ry};
}

// By the rules of CSS, for evenly spread stops: at an angle, or as a centred circle that reaches the corners.
Brush brush_of(const Paint& paint, const Box& box) {
    if (const auto* color = std::get_if<Color>(&paint)) return *color;
    const Gradient& gradient = *std::get<Shared<Gradient>>(paint).data;
    Shading shading{.radial = true, .from = box.centre(), .to = {box.right, box.bottom}};
    if (gradient.form == Gradient::Form::angled) {
        const double angle = gradient.angle * std::numbers::pi / 180;
        const Point along{std::sin(angle), -std::cos(angle)};
        const Point half = along * ((std::abs(box.width() * along.x) + std::abs(box.height() * along.y)) / 2);
        shading = {.from = box.centre() - half, .to = box.centre() + half};
    } else if (gradient.form != Gradient::Form::circle) {
        throw std::invalid_argument("peers are not given " + gradient.text);
    }
    for (const Gradient::Stop& stop : gradient.stops) {
        const auto offset = static_cast<double>(shading.stops.size()) / static_cast<double>(gradient.stops.size() - 1);
        shading.stops.push_back({offset, stop.color});
    }
    return shading;
}

void add_marks(const Node& node, Size screen, Sheet& sheet) {
    const Figure figure = figure_of(node);
    Box box = bounds_of(figure);
    if (const Paint fill = fill_of(node); !is_none(fill)) {
        sheet.marks.push_back({figure, brush_of(fill, box), node.get(attr::rule)});
    }
    if (const Paint stroke = stroke_of(node); !is_none(stroke)) {
        const std::span<const double> dashes = node.get(attr::dash);
        const Pen pen{node.get(attr::stroke_width),   node.get(attr::cap),
                      node.get(attr::join),           node.get(attr::miter_limit),
                      {dashes.begin(), dashes.end()}, node.get(attr::dash_offset)};
        sheet.marks.push_back({.figure = figure, .brush = brush_of(stroke, box), .pen = pen});
        box = box.grown(pen.reach());
    }
    sheet.box = hull(sheet.box, pixels_under(box, screen));
}

}  // namespace

Drawing drawing_of(const Scene& scene, Size screen) {
    Drawing drawing{.sheets = {Sheet{}}};
    const Paint background = scene.entry(root_slot).node->get(attr::background);
    if (std::holds_alternative<Shared<Gradient>>(background)) {
        drawing.sheets.back().marks.push_back({screen.box(), brush_of(background, screen.box())});
    } else {
        drawing.background = is_none(background) ? Color{} : std::get<Color>(background);
    }
    for (const Slot slot : visible_children(scene, root_slot)) {
        const Node& node = *scene.entry(slot).node;
        if (const double opacity = node.get(attr::opacity); opacity < 1 || drawing.sheets.back().opacity < 1) {
            drawing.sheets.push_back({opacity});
        }
        for (const Slot leaf : is_group(node.kind) ? visible_children(scene, slot) : std::vector{slot}) {
            add_marks(*scene.entry(leaf).node, screen, drawing.sheets.back());
        }
    }
    return drawing;
}

}  // namespace scanfill::bench
