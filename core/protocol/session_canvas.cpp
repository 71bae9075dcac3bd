#include "core/protocol/session_canvas.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "core/raster/flood.hpp"
#include "core/scene/canvas_painter.hpp"
#include "core/scene/placement.hpp"
#include "core/scene/weight.hpp"

namespace scanfill {
namespace {

constexpr std::int64_t most_pixels_in_a_turn = 256 * 256;
constexpr std::size_t most_painted_weight_in_a_turn = 16;

Size canvas_size(const Node& canvas) {
    return {static_cast<int>(std::ceil(canvas.get(attr::w))), static_cast<int>(std::ceil(canvas.get(attr::h)))};
}

Bitmap bitmap_of(const Node& canvas) {
    const std::shared_ptr<const Bitmap> pixels = canvas.get(attr::pixels);
    const Size size = canvas_size(canvas);
    return pixels ? *pixels : Bitmap(size.width, size.height);
}

void store_bitmap(Scene& scene, Slot canvas, Bitmap bitmap) {
    if (bitmap.width() == 0 || bitmap.height() == 0) return;
    Settings change;
    change.set(attr::pixels, share(std::move(bitmap)));
    scene.update(canvas, change);
}

// The tile with nothing but its top left pixels.
std::shared_ptr<const Bitmap::Tile> trimmed(const std::shared_ptr<const Bitmap::Tile>& tile, int width, int height) {
    if (!tile || (width == Bitmap::tile_side && height == Bitmap::tile_side)) return tile;
    auto part = std::make_shared<Bitmap::Tile>();
    for (int x = 0; x < width; ++x) std::copy_n(&tile->at(x, 0), height, &part->at(x, 0));
    return part;
}

Bitmap resized(const Bitmap& old, Size size) {
    constexpr int side = Bitmap::tile_side;
    Bitmap bitmap(size.width, size.height);
    for (int y = 0; y < std::min(old.tile_rows(), bitmap.tile_rows()); ++y) {
        Bitmap::TileRow row(bitmap.tile_columns());
        for (int x = 0; x < std::min(old.tile_columns(), bitmap.tile_columns()); ++x) {
            row[x] =
                trimmed(old.row(y)[x], std::min(side, old.width() - x * side), std::min(side, old.height() - y * side));
        }
        bitmap.set_row(y, std::move(row));
    }
    return bitmap;
}

Bitmap painted(const Bitmap& under, const Node& shape) {
    thread_local CanvasPainter painter;
    return painter.paint(under, std::array{&shape});
}

// The paint over the whole of a canvas.
Bitmap spread(const Paint& paint, Size size) {
    if (const Color* const color = std::get_if<Color>(&paint)) return solid_bitmap(size.width, size.height, *color);
    Node cover{.kind = NodeKind::rect};
    cover.settings.set(attr::w, static_cast<double>(size.width));
    cover.settings.set(attr::h, static_cast<double>(size.height));
    cover.settings.set(attr::fill, paint);
    return painted(Bitmap(size.width, size.height), cover);
}

}  // namespace

Reply check_canvas_size(const Node& node) {
    if (node.kind != NodeKind::canvas) return {};
    const Size size = canvas_size(node);
    if (size.width * size.height <= max_canvas_pixels) return {};
    return refuse(ErrorCode::limit, fmt::format("w and h cannot be {} and {}; a canvas may have at most {} pixels",
                                                size.width, size.height, max_canvas_pixels));
}

void fit_canvas(Node& node, const Node* earlier) {
    if (node.kind != NodeKind::canvas) return;
    const std::shared_ptr<const Bitmap> pixels =
        (node.has(attr::pixels) || earlier == nullptr ? node : *earlier).get(attr::pixels);
    const Size size = canvas_size(node);
    if (!pixels || size.width == 0 || size.height == 0) {
        node.settings.erase(attr::pixels);
    } else if (Size{pixels->width(), pixels->height()} == size) {
        node.settings.set(attr::pixels, Shared<Bitmap>{pixels});
    } else {
        node.settings.set(attr::pixels, share(resized(*pixels, size)));
    }
}

void paint_canvas(Scene& scene, Slot canvas, const Node& shape) {
    store_bitmap(scene, canvas, painted(bitmap_of(*scene.entry(canvas).node), shape));
}

Reply flood_canvas(Scene& scene, Slot canvas, const Settings& settings) {
    const Node& node = *scene.entry(canvas).node;
    const Size size = canvas_size(node);
    const Point seed{settings.get(attr::x), settings.get(attr::y)};
    if (seed.x < 0 || seed.y < 0 || seed.x >= size.width || seed.y >= size.height) {
        return refuse(ErrorCode::value, fmt::format("{} {} is off the canvas {}, which is {}x{} and starts at 0 0",
                                                    seed.x, seed.y, excerpt(node.id), size.width, size.height));
    }
    store_bitmap(
        scene, canvas,
        flood(bitmap_of(node), static_cast<int>(seed.x), static_cast<int>(seed.y), settings.get(attr::tolerance),
              settings.get(attr::connect) == Connect::eight, spread(settings.get(attr::fill), size)));
    return {};
}

void blank_canvas(Scene& scene, Slot canvas) {
    Node node = *scene.entry(canvas).node;
    node.settings.erase(attr::pixels);
    scene.replace(canvas, std::move(node));
}

bool is_heavy_on_canvas(const Node& canvas, const Command& command) {
    const Size size = canvas_size(canvas);
    const std::int64_t area = std::int64_t{size.width} * size.height;
    if (command.action() == Action::flood) return area > most_pixels_in_a_turn;
    // Resizing, comparing and freeing go by tiles.
    if (!command.settings.has(attr::into)) return canvas.has(attr::pixels) && area > 64 * most_pixels_in_a_turn;
    if (command.settings.has(attr::dash) || weight_of(command.settings) > most_painted_weight_in_a_turn) return true;
    const Node shape{.kind = command.verb->kind, .settings = command.settings};
    return pixels_under(painted_box(shape), size).area() > most_pixels_in_a_turn;
}

}  // namespace scanfill
