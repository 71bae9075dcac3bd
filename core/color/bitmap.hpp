#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace scanfill {

// Premultiplied pixels, 0xAARRGGBB, in square tiles. A copy shares the tiles and costs one pointer for each row of
// them; changing it leaves the original as it was, so each copy may go to a thread of its own.
class Bitmap {
public:
    static constexpr int tile_side = 16;

    // Column by column, as bands sample them. Pixels beyond the bitmap's border mean nothing.
    struct Tile {
        std::array<std::uint32_t, std::size_t{tile_side} * tile_side> pixels{};

        std::uint32_t& at(int x, int y) { return pixels[x * tile_side + y]; }
        const std::uint32_t& at(int x, int y) const { return pixels[x * tile_side + y]; }
    };

    // Null stands for a transparent tile.
    using TileRow = std::vector<std::shared_ptr<const Tile>>;

    Bitmap() = default;
    // Transparent.
    Bitmap(int width, int height);

    // By content; quick for what the two share.
    friend bool operator==(const Bitmap& a, const Bitmap& b);

    int width() const { return width_; }
    int height() const { return height_; }
    int tile_columns() const { return (width_ + tile_side - 1) / tile_side; }
    int tile_rows() const { return static_cast<int>(rows_.size()); }

    const TileRow& row(int index) const { return *rows_[index]; }
    // It has `tile_columns()` tiles.
    void set_row(int index, TileRow row) { rows_[index] = std::make_shared<const TileRow>(std::move(row)); }

    std::uint32_t pixel(int x, int y) const {
        const Tile* const tile = row(y / tile_side)[x / tile_side].get();
        return tile != nullptr ? tile->at(x % tile_side, y % tile_side) : 0;
    }

private:
    int width_ = 0;
    int height_ = 0;
    std::vector<std::shared_ptr<const TileRow>> rows_;
};

}  // namespace scanfill
