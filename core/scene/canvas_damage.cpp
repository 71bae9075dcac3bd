#include "core/scene/canvas_damage.hpp"

#include <algorithm>

#include "core/raster/shader.hpp"
#include "core/scene/marks.hpp"

namespace scanfill {
namespace {

bool has_all_but_pixels_of(const Node& node, const Node& other) {
    return std::ranges::all_of(other.settings, [&](const Settings::Setting& setting) {
        const Value* const value = node.settings.find(*setting.attribute);
        return setting.attribute == &attr::pixels || (value != nullptr && *value == setting.value);
    });
}

}  // namespace

bool add_canvas_damage(const Node& before, const Node& after, const Transform& to_screen, Damage& damage) {
    if (before.kind != NodeKind::canvas || after.kind != NodeKind::canvas) return false;
    const auto pixels = after.get(attr::pixels);
    if (!pixels || !before.has(attr::pixels)) return false;
    if (!has_all_but_pixels_of(before, after) || !has_all_but_pixels_of(after, before)) return false;
    const Bitmap& old_pixels = *before.get(attr::pixels);
    if (old_pixels.width() != pixels->width() || old_pixels.height() != pixels->height()) return false;

    const Box box = own_box(after);
    const Transform from_pixels = to_screen * Transform::translation({box.left, box.top});
    // Interpolation spreads a pixel into the cells round it.
    const Texture texture(pixels, Size{pixels->width(), pixels->height()}.box(), from_pixels);
    const Size cell = texture.cell;
    const bool copied = texture.is_copy && cell == Size{1, 1};
    const double spread = copied ? 0 : 2.0 * std::max(cell.width, cell.height);
    for (int y = 0; y < pixels->tile_rows(); ++y) {
        const Bitmap::TileRow& row = pixels->row(y);
        for (int x = 0; &row != &old_pixels.row(y) && x < pixels->tile_columns(); ++x) {
            // Opaque rows are blended another way, which rounds differently.
            if (row[x] == old_pixels.row(y)[x] && pixels->is_opaque(y) == old_pixels.is_opaque(y)) continue;
            const Point corner = Point{1.0 * x, 1.0 * y} * Bitmap::tile_side;
            const Box tile{corner.x, corner.y, corner.x + Bitmap::tile_side, corner.y + Bitmap::tile_side};
            damage.add(pixels_under(from_pixels(tile.grown(spread)).grown(copied ? 0 : 1), damage.screen()));
        }
    }
    return true;
}

}  // namespace scanfill
