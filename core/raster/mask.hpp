#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/geometry/stamps.hpp"
#include "core/geometry/transform.hpp"
#include "core/raster/tiles.hpp"

namespace scanfill {

// The coverage of a small shape, filled once. Like a band's, it is kept as the change from each column to the next.
struct Mask {
    // Zeros lie above and below each column, so that a band reads 16 rows wherever it meets the mask.
    static constexpr int margin = tile_size - 1;

    PixelBox box;  // from the pixel that the shape's origin is in; there is one more column of cells than it is wide
    std::vector<std::int16_t> cells;

    int column_step() const { return box.bottom - box.top + margin; }
    std::size_t index(int x, int y) const { return margin + (x - box.left) * column_step() + (y - box.top); }
};

// Stamps on a screen, as masks filed by band. Their places are rounded to 1/8 of a pixel across and 1/4 down.
class PlacedMasks {
public:
    // In pixels. Larger shapes are as quick to fill from their outlines, and would crowd the cache.
    static constexpr double largest_side = 72;

    struct Placed {
        const Mask* mask;
        int x;
        int y;
    };

    // Takes its masks from a cache of bounded size that all threads share.
    PlacedMasks(const Stamps& stamps, const Transform& to_screen, Size screen);

    PixelBox box() const { return box_; }
    // The band must reach into the box.
    std::span<const Placed> band(int index) const { return bands_[index - tile_of(box_.top)]; }

private:
    PixelBox box_;
    std::vector<std::vector<Placed>> bands_;
    std::vector<std::shared_ptr<const Mask>> masks_;
};

}  // namespace scanfill
