#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/color/color.hpp"

namespace scanfill {

// Premultiplied pixels, 0xAARRGGBB, in square tiles. A copy shares the tiles and costs one pointer for each row of
// them; changing it leaves the original as it was, so each copy may go to a thread of its own.
class Bitmap {
public:
    static constexpr int tile_side = 16;

    // Column by column, as bands sample them. Pixels beyond the bitmap's border mean nothing.
    struct alignas(64) Tile {
        std::array<std::uint32_t, std::size_t{tile_side} * tile_side> pixels{};

        std::uint32_t& at(int x, int y) { return pixels[x * tile_side + y]; }
        const std::uint32_t& at(int x, int y) const { return pixels[x * tile_side + y]; }
    };

    // Null stands for a transparent tile.
    using TileRow = std::vector<std::shared_ptr<const Tile>>;

    Bitmap() = default;
    // Transparent.
    Bitmap(int width, int height) : Bitmap(width, height, nullptr) {}
    // The same tile all over.
    Bitmap(int width, int height, const std::shared_ptr<const Tile>& tile);

    // By content; quick for what the two share.
    friend bool operator==(const Bitmap& a, const Bitmap& b);

    int width() const { return width_; }
    int height() const { return height_; }
    int tile_columns() const { return (width_ + tile_side - 1) / tile_side; }
    int tile_rows() const { return static_cast<int>(rows_.size()); }

    const TileRow& row(int index) const { return rows_[index]->tiles; }
    // True only if every pixel in a row of tiles is opaque.
    bool is_opaque(int index) const { return rows_[index]->opaque; }
    // It has `tile_columns()` tiles.
    void set_row(int index, TileRow row);

    std::uint32_t pixel(int x, int y) const {
        const Tile* const tile = row(y / tile_side)[x / tile_side].get();
        return tile != nullptr ? tile->at(x % tile_side, y % tile_side) : 0;
    }

private:
    struct Row {
        TileRow tiles;
        bool opaque = false;
    };

    int width_ = 0;
    int height_ = 0;
    std::vector<std::shared_ptr<const Row>> rows_;
};

// As a bitmap holds it.
constexpr std::uint32_t premultiplied_pixel(Color color) {
    const auto scaled = [&](unsigned channel) { return (channel * color.alpha + 127) / 255; };
    return scaled(255) << 24 | scaled(color.red) << 16 | scaled(color.green) << 8 | scaled(color.blue);
}

// It costs one tile and one row of pointers, whatever its size.
Bitmap solid_bitmap(int width, int height, Color color);

}  // namespace scanfill
