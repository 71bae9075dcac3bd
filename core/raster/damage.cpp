#include "core/raster/damage.hpp"

#include <algorithm>

namespace scanfill {

Damage::Damage(Size screen) : screen_(screen), bands_(tiles_for(screen.height)) {}

Damage Damage::whole(Size screen) {
    Damage damage(screen);
    damage.add({0, 0, screen.width, screen.height});
    return damage;
}

void Damage::add(PixelBox box) {
    box = intersection(box, {0, 0, screen_.width, screen_.height});
    if (box.empty()) return;
    first_band_ = std::min(first_band_, tile_of(box.top));
    end_band_ = std::max(end_band_, tiles_for(box.bottom));
    for (int band = tile_of(box.top); band < tiles_for(box.bottom); ++band) {
        bands_[band].add(tile_of(box.left), tiles_for(box.right));
    }
}

void Damage::add(int band, const TileSet& tiles) {
    if (!tiles.any()) return;
    first_band_ = std::min(first_band_, band);
    end_band_ = std::max(end_band_, band + 1);
    bands_[band].add(tiles);
}

void Damage::add(const Damage& other) {
    for (int band = other.first_band_; band < other.end_band_; ++band) add(band, other.bands_[band]);
}

void Damage::clear() {
    for (int band = first_band_; band < end_band_; ++band) bands_[band] = {};
    first_band_ = max_tiles;
    end_band_ = 0;
}

std::vector<PixelBox> Damage::boxes() const {
    std::vector<PixelBox> result;
    std::vector<std::size_t> above;  // the boxes that reach down to the present band
    std::vector<std::size_t> here;
    for (int band = first_band_; band < end_band_; ++band) {
        const TileSet& tiles = bands_[band];
        for (int first = tiles.next(0); first < max_tiles; first = tiles.next(first)) {
            const int end = tiles.run_end(first);
            const PixelBox run{first * tile_size, band * tile_size, std::min(end * tile_size, screen_.width),
                               std::min((band + 1) * tile_size, screen_.height)};
            const auto same_columns = std::ranges::find_if(
                above, [&](std::size_t i) { return result[i].left == run.left && result[i].right == run.right; });
            if (same_columns == above.end()) {
                here.push_back(result.size());
                result.push_back(run);
            } else {
                here.push_back(*same_columns);
                result[*same_columns].bottom = run.bottom;
            }
            first = end;
        }
        above.swap(here);
        here.clear();
    }
    return result;
}

std::int64_t Damage::pixel_count() const {
    std::int64_t total = 0;
    for (const PixelBox box : boxes()) total += box.area();
    return total;
}

}  // namespace scanfill
