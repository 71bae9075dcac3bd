#pragma once

#include "core/color/bitmap.hpp"

namespace scanfill::test {

// `pixel_at(x, y)` gives each premultiplied pixel.
template <class PixelAt>
Bitmap bitmap_from(int width, int height, PixelAt pixel_at) {
    constexpr int side = Bitmap::tile_side;
    Bitmap bitmap(width, height);
    for (int top = 0; top < height; top += side) {
        Bitmap::TileRow row;
        for (int left = 0; left < width; left += side) {
            const auto tile = std::make_shared<Bitmap::Tile>();
            for (int x = 0; x < side && left + x < width; ++x) {
                for (int y = 0; y < side && top + y < height; ++y) tile->at(x, y) = pixel_at(left + x, top + y);
            }
            row.push_back(tile);
        }
        bitmap.set_row(top / side, std::move(row));
    }
    return bitmap;
}

}  // namespace scanfill::test
