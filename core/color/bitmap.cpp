#include "core/color/bitmap.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace scanfill {
namespace {

bool same_pixels(const Bitmap::Tile* a, const Bitmap::Tile* b, int width, int height) {
    static const Bitmap::Tile transparent;
    for (int x = 0; a != b && x < width; ++x) {
        const std::uint32_t* const column = &(a != nullptr ? *a : transparent).at(x, 0);
        if (!std::equal(column, column + height, &(b != nullptr ? *b : transparent).at(x, 0))) return false;
    }
    return true;
}

}  // namespace

Bitmap::Bitmap(int width, int height, const std::shared_ptr<const Tile>& tile)
    : width_(width),
      height_(height),
      rows_((height + tile_side - 1) / tile_side, std::make_shared<const Row>(Row{TileRow(tile_columns(), tile)})) {}

void Bitmap::set_row(int index, TileRow row) {
    const int height = std::min(tile_side, height_ - index * tile_side);
    bool opaque = std::ranges::count(row, nullptr) == 0;
    for (int x = 0; opaque && x < width_; ++x) {
        const std::uint32_t* const column = &row[x / tile_side]->at(x % tile_side, 0);
        opaque = std::reduce(column, column + height, ~0U, std::bit_and()) >> 24U == 0xff;
    }
    rows_[index] = std::make_shared<const Row>(Row{std::move(row), opaque});
}

Bitmap solid_bitmap(int width, int height, Color color) {
    if (color.alpha == 0) return {width, height};
    const auto tile = std::make_shared<Bitmap::Tile>();
    tile->pixels.fill(premultiplied_pixel(color));
    return {width, height, tile};
}

bool operator==(const Bitmap& a, const Bitmap& b) {
    if (a.width_ != b.width_ || a.height_ != b.height_) return false;
    constexpr int side = Bitmap::tile_side;
    for (int y = 0; y < a.tile_rows(); ++y) {
        for (int x = 0; a.rows_[y] != b.rows_[y] && x < a.tile_columns(); ++x) {
            if (!same_pixels(a.row(y)[x].get(), b.row(y)[x].get(), std::min(side, a.width_ - x * side),
                             std::min(side, a.height_ - y * side))) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace scanfill
