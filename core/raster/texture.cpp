#include <algorithm>
#include <array>

#include "core/raster/shader.hpp"
#include "core/raster/tiles.hpp"

namespace scanfill {
namespace {

// Along each side of a cell, which bounds the cost of a pixel however far the bitmap shrinks.
constexpr int most_cell_samples = 16;

void read_column(const Bitmap& bitmap, int x, int top, int bottom, std::uint32_t* to) {
    constexpr int side = Bitmap::tile_side;
    for (int y = top; y < bottom;) {
        if (y < 0 || y >= bitmap.height()) {
            *to++ = bitmap.pixel(x, y++ < 0 ? 0 : bitmap.height() - 1);
            continue;
        }
        const int count = std::min({bottom, bitmap.height(), (y / side + 1) * side}) - y;
        const Bitmap::Tile* const tile = bitmap.row(y / side)[x / side].get();
        to = tile != nullptr ? std::copy_n(&tile->at(x % side, y % side), count, to) : std::fill_n(to, count, 0);
        y += count;
    }
}

std::uint32_t cell_average(const Bitmap& bitmap, Size cell, int column, int row) {
    const int left = std::clamp(column, 0, (bitmap.width() - 1) / cell.width) * cell.width;
    const int top = std::clamp(row, 0, (bitmap.height() - 1) / cell.height) * cell.height;
    const int right = std::min(left + cell.width, bitmap.width());
    const int bottom = std::min(top + cell.height, bitmap.height());
    // Two channels to a word, each in 16 bits.
    std::array<std::uint32_t, 2> sums{};
    std::uint32_t count = 0;
    for (int x = left; x < right; x += (cell.width - 1) / most_cell_samples + 1) {
        for (int y = top; y < bottom; y += (cell.height - 1) / most_cell_samples + 1, ++count) {
            const std::uint32_t pixel = bitmap.pixel(x, y);
            sums[0] += pixel & 0xff00ffU;
            sums[1] += (pixel >> 8U) & 0xff00ffU;
        }
    }
    const auto mean = [count](std::uint32_t sum) { return ((sum & 0xffffU) + count / 2) / std::max(count, 1U); };
    return mean(sums[0]) | mean(sums[1]) << 8U | mean(sums[0] >> 16U) << 16U | mean(sums[1] >> 16U) << 24U;
}

}  // namespace

Texture::Texture(std::shared_ptr<const Bitmap> source, const Box& box, const Transform& to_screen)
    : bitmap(std::move(source)) {
    const Transform to_pixels = Transform::scaling(bitmap->width() / box.width(), bitmap->height() / box.height()) *
                                Transform::translation({-box.left, -box.top}) *
                                to_screen.inverse().value_or(Transform{});
    const Point shrinking{std::hypot(to_pixels.x_axis.x, to_pixels.y_axis.x),
                          std::hypot(to_pixels.x_axis.y, to_pixels.y_axis.y)};
    const auto cell_side = [](double factor, int most) {
        return factor < most ? std::max(static_cast<int>(factor + 1e-6), 1) : most;
    };
    cell = {cell_side(shrinking.x, bitmap->width()), cell_side(shrinking.y, bitmap->height())};
    // A screen pixel spans under two cells, also where the whole bitmap is one.
    from_screen = Transform::scaling(1 / std::max<double>(cell.width, shrinking.x / 2),
                                     1 / std::max<double>(cell.height, shrinking.y / 2)) *
                  to_pixels;
    const Transform nearest =
        Transform::translation({std::round(from_screen.offset.x), std::round(from_screen.offset.y)});
    const double stray = length(from_screen.x_axis - nearest.x_axis) + length(from_screen.y_axis - nearest.y_axis);
    is_copy =
        length(from_screen.offset - nearest.offset) + stray * max_screen_side < 1e-3 && length(nearest.offset) < 1e9;
    if (is_copy) from_screen = nearest;
}

void read_cells(const Texture& texture, PixelBox box, std::uint32_t* to, int column_step) {
    const Bitmap& bitmap = *texture.bitmap;
    for (int x = box.left; x < box.right; ++x, to += column_step) {
        if (texture.cell == Size{1, 1}) {
            read_column(bitmap, std::clamp(x, 0, bitmap.width() - 1), box.top, box.bottom, to);
        } else {
            for (int y = box.top; y < box.bottom; ++y) to[y - box.top] = cell_average(bitmap, texture.cell, x, y);
        }
    }
}

}  // namespace scanfill
