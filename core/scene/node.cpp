#include "core/scene/node.hpp"

#include <algorithm>

#include "core/scene/content/chart.hpp"
#include "core/scene/content/mesh_attributes.hpp"

namespace scanfill {
namespace {

bool is_chart(const Node& node, ChartKind kind) {
    return node.kind == NodeKind::chart && node.get(attr::chart_kind) == kind;
}

bool is_mesh_in(const Node& node, MeshMode mode) {
    return node.kind == NodeKind::mesh && node.get(attr::mesh_mode) == mode;
}

bool is_a_line(const Node& node) {
    return node.kind == NodeKind::line || node.kind == NodeKind::polyline || is_chart(node, ChartKind::line) ||
           is_mesh_in(node, MeshMode::wire) || is_mesh_in(node, MeshMode::hidden_line);
}

bool is_a_faint_area(const Node& node) {
    return is_chart(node, ChartKind::area) && !node.has(attr::fill);
}

Color faint(const Paint& paint) {
    Color color = std::holds_alternative<Color>(paint) ? std::get<Color>(paint) : attr::white;
    color.alpha /= 3;
    return color;
}

}  // namespace

void Settings::set(const Attribute& attribute, Value value) {
    const auto found = std::ranges::find(settings_, &attribute, &Setting::attribute);
    if (found == settings_.end()) {
        settings_.push_back({&attribute, std::move(value)});
    } else {
        found->value = std::move(value);
    }
}

void Settings::erase(const Attribute& attribute) {
    std::erase_if(settings_, [&](const Setting& setting) { return setting.attribute == &attribute; });
}

bool Settings::includes(const Settings& other) const {
    return std::ranges::all_of(other, [this](const Setting& setting) {
        const Value* own = find(*setting.attribute);
        return own != nullptr && *own == setting.value;
    });
}

Settings Settings::overlaid_with(const Settings& changes) const {
    const auto added =
        std::ranges::count_if(changes, [this](const Setting& change) { return !has(*change.attribute); });
    Settings result;
    result.reserve(size() + static_cast<std::size_t>(added));
    result.settings_.assign(begin(), end());
    for (const Setting& change : changes) {
        result.set(*change.attribute, change.value);
    }
    return result;
}

Paint fill_of(const Node& node) {
    if (node.kind == NodeKind::qr && !node.has(attr::fill)) return Color{0, 0, 0};
    if (is_a_faint_area(node)) return faint(stroke_of(node));
    if (is_mesh_in(node, MeshMode::solid)) return node.get(attr::fill);
    const bool is_outline = !node.has(attr::fill) && (is_a_line(node) || !is_none(node.get(attr::stroke)));
    return is_outline ? Paint() : node.get(attr::fill);
}

bool takes_touch(const Node& node) {
    if (node.has(attr::touch)) return node.get(attr::touch);
    return node.has(attr::on_tap) || !is_none(node.get(attr::pressed_fill));
}

Paint stroke_of(const Node& node) {
    if (is_mesh_in(node, MeshMode::wire) && !node.has(attr::stroke) && !is_none(node.get(attr::fill)))
        return node.get(attr::fill);
    return (is_a_line(node) || is_a_faint_area(node)) && !node.has(attr::stroke) ? Paint(attr::white)
                                                                                 : node.get(attr::stroke);
}

}  // namespace scanfill
