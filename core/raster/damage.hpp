#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry/box.hpp"
#include "core/raster/tiles.hpp"

namespace scanfill {

// The tiles of a screen that must be drawn again.
class Damage {
public:
    // Starts with none. Neither side may exceed `max_screen_side`.
    explicit Damage(Size screen);
    static Damage whole(Size screen);

    void add(PixelBox box);
    void add(int band, const TileSet& tiles);
    // `other` is of the same screen.
    void add(const Damage& other);
    void clear();

    Size screen() const { return screen_; }
    bool empty() const { return first_band_ >= end_band_; }
    // No band outside these is damaged.
    int first_band() const { return first_band_; }
    int end_band() const { return end_band_; }
    const TileSet& band(int index) const { return bands_[index]; }

    // Disjoint boxes, cut to the screen, that make up the damage.
    std::vector<PixelBox> boxes() const;
    std::int64_t pixel_count() const;

private:
    Size screen_;
    std::vector<TileSet> bands_;
    int first_band_ = max_tiles;
    int end_band_ = 0;
};

}  // namespace scanfill
