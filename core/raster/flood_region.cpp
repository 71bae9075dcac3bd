#include "core/raster/flood_region.hpp"

#include <cstdlib>

namespace scanfill {
namespace {

const Bitmap::Tile& pixels_of(const std::shared_ptr<const Bitmap::Tile>& tile) {
    static const Bitmap::Tile transparent;
    return tile ? *tile : transparent;
}

int largest_channel_difference(std::uint32_t a, std::uint32_t b) {
    const auto in_channel = [&](int shift) {
        return std::abs(static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255));
    };
    return std::max({in_channel(0), in_channel(8), in_channel(16), in_channel(24)});
}

}  // namespace

FloodRegion::TileBits FloodRegion::alike_pixels(const Bitmap::Tile& tile) const {
    TileBits alike{};
    for (int x = 0; x < side; ++x) {
        std::uint32_t differences = 0;
        for (int y = 0; y < side; ++y) differences |= tile.at(x, y) ^ seed_;
        if (differences == 0) {
            alike[x] = 0xffff;
            continue;
        }
        for (int y = 0; y < side; ++y) {
            const std::uint32_t pixel = tile.at(x, y);
            const bool close =
                tolerance_ == 0 ? pixel == seed_ : largest_channel_difference(pixel, seed_) <= tolerance_;
            alike[x] |= static_cast<unsigned>(close) << y;
        }
    }
    return alike;
}

void FloodRegion::compare_tile(int column, int row) {
    rows_[row].resize(canvas_->tile_columns());
    Marks& tile = rows_[row][column];
    tile.alike = alike_pixels(pixels_of(canvas_->row(row)[column]));
    const int height = std::min(side, canvas_->height() - row * side);
    for (Bits& bits : tile.alike) bits &= (1U << height) - 1;
    tile.compared = true;
}

Bitmap FloodRegion::painted(const Bitmap& paint) const {
    Bitmap result = *canvas_;
    for (int row = 0; row < result.tile_rows(); ++row) {
        if (rows_[row].empty()) continue;
        Bitmap::TileRow tiles = result.row(row);
        for (int column = 0; column < result.tile_columns(); ++column) {
            const TileBits& taken = rows_[row][column].taken;
            const std::shared_ptr<const Bitmap::Tile>& source = paint.row(row)[column];
            if (std::ranges::count(taken, 0xffff) == side) {
                tiles[column] = source;
            } else if (taken != TileBits{}) {
                const auto mixed = std::make_shared<Bitmap::Tile>(pixels_of(tiles[column]));
                const Bitmap::Tile& colors = pixels_of(source);
                for (int x = 0; x < side; ++x) {
                    for (unsigned bits = taken[x]; bits != 0; bits &= bits - 1) {
                        const int y = std::countr_zero(bits);
                        mixed->at(x, y) = colors.at(x, y);
                    }
                }
                tiles[column] = mixed;
            }
        }
        result.set_row(row, std::move(tiles));
    }
    return result;
}

}  // namespace scanfill
