#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/color/bitmap.hpp"

namespace scanfill {

// Pixels of one column, from `top` to just above `bottom`. Spans stand upright because tiles are stored that way.
struct ColumnSpan {
    int x = 0;
    int top = 0;
    int bottom = 0;
};

// What a seed fill knows about a canvas, at one bit a pixel. A pixel is open if it is like the seed and not yet taken.
// A tile's colours are compared when the fill first looks at it. The canvas outlives this.
class FloodRegion {
public:
    FloodRegion(const Bitmap& canvas, std::uint32_t seed, int tolerance)
        : canvas_(&canvas), seed_(seed), tolerance_(tolerance), rows_(canvas.tile_rows()) {}

    // The y of the span's first open pixel; `bottom` or more if it has none.
    int first_open(ColumnSpan span) {
        int y = span.top;
        for (; y < span.bottom; y += side - y % side) {
            if (const unsigned below = open(span.x, y) >> (y % side)) return y + std::countr_zero(below);
        }
        return y;
    }

    // Takes an open pixel into the region, with the run of open pixels above and below it.
    ColumnSpan take_run(int x, int y) {
        ColumnSpan run{x, y, y};
        while (run.top > 0) {
            const int last = (run.top - 1) % side;
            const int count = std::countl_one(static_cast<Bits>(open(x, run.top - 1) << (side - 1 - last)));
            run.top -= count;
            if (count <= last) break;
        }
        for (run.bottom = run.top; run.bottom < canvas_->height();) {
            const int first = run.bottom % side;
            const int count = std::countr_one(open(x, run.bottom) >> first);
            marks(x, run.bottom).taken[x % side] |= ((1U << count) - 1) << first;
            run.bottom += count;
            if (first + count < side) break;
        }
        return run;
    }

    // The canvas with the pixels of `paint` in place of those taken.
    Bitmap painted(const Bitmap& paint) const;

private:
    static constexpr int side = Bitmap::tile_side;
    using Bits = std::uint16_t;  // a column of a tile, its top in bit 0
    using TileBits = std::array<Bits, side>;

    struct Marks {
        TileBits alike{};
        TileBits taken{};
        bool compared = false;
    };

    Marks& marks(int x, int y) {
        std::vector<Marks>& row = rows_[y / side];
        if (row.empty() || !row[x / side].compared) compare_tile(x / side, y / side);
        return row[x / side];
    }

    unsigned open(int x, int y) {
        const Marks& tile = marks(x, y);
        return tile.alike[x % side] & ~tile.taken[x % side];
    }

    void compare_tile(int column, int row);
    TileBits alike_pixels(const Bitmap::Tile& tile) const;

    const Bitmap* canvas_;
    std::uint32_t seed_;
    int tolerance_;
    std::vector<std::vector<Marks>> rows_;  // empty until the fill comes there
};

}  // namespace scanfill
