#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/geometry/box.hpp"
#include "core/raster/tiles.hpp"
#include "core/scene/scene.hpp"

namespace scanfill {

// The tiles that a box reaches into. The ends are excluded.
struct TileBox {
    std::int16_t first_tile = 0;
    std::int16_t end_tile = 0;
    std::int16_t first_band = 0;
    std::int16_t end_band = 0;

    friend bool operator==(TileBox, TileBox) = default;

    static TileBox under(PixelBox box) {
        if (box.empty()) return {};
        const auto narrow = [](int tile) { return static_cast<std::int16_t>(tile); };
        return {narrow(tile_of(box.left)), narrow(tiles_for(box.right)), narrow(tile_of(box.top)),
                narrow(tiles_for(box.bottom))};
    }
};

// For each band, the siblings that reach into it, from back to front. Each call takes `behind(a, b)`, which tells
// whether the node in slot a is painted before that in slot b.
class BandIndex {
public:
    struct Entry {
        Slot slot;
        std::int16_t first_tile;
        std::int16_t end_tile;
    };

    std::span<const Entry> band(int index) const {
        return index < std::ssize(bands_) ? std::span(bands_[index]) : std::span<const Entry>();
    }

    // Quick for a node in front of all others. Returns how many entries had to move.
    template <class Behind>
    std::size_t insert(Slot slot, TileBox box, const Behind& behind) {
        if (box.end_band > std::ssize(bands_)) bands_.resize(box.end_band);
        std::size_t moved = 0;
        for (int band = box.first_band; band < box.end_band; ++band) {
            std::vector<Entry>& entries = bands_[band];
            const bool in_front = entries.empty() || behind(entries.back().slot, slot);
            const auto place = in_front ? entries.end() : find(entries, slot, behind);
            moved += entries.end() - place;
            entries.insert(place, {slot, box.first_tile, box.end_tile});
        }
        return moved;
    }

    // The node must have the box and the order that it was inserted with. Returns how many entries had to move.
    template <class Behind>
    std::size_t erase(Slot slot, TileBox box, const Behind& behind) {
        std::size_t moved = 0;
        for (int band = box.first_band; band < box.end_band; ++band) {
            std::vector<Entry>& entries = bands_[band];
            const auto place = find(entries, slot, behind);
            moved += entries.end() - place;
            entries.erase(place);
        }
        return moved;
    }

    void clear() { bands_.clear(); }

private:
    template <class Behind>
    static std::vector<Entry>::iterator find(std::vector<Entry>& entries, Slot slot, const Behind& behind) {
        return std::ranges::lower_bound(entries, slot, behind, &Entry::slot);
    }

    std::vector<std::vector<Entry>> bands_;
};

}  // namespace scanfill
