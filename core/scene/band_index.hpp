#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "core/geometry/box.hpp"
#include "core/raster/tiles.hpp"
#include "core/scene/scene.hpp"

namespace scanfill {

// For each band, the children of one group that reach into it, from back to front. Changes take `behind(a, b)`, which
// tells whether the node in slot a is painted before that in slot b.
class BandIndex {
public:
    struct Entry {
        Slot slot : 31;
        Slot compound : 1;  // more than one plain figure
        std::int16_t first_tile;
        std::int16_t end_tile;

        friend bool operator==(Entry, Entry) = default;
    };

    // What the index knows of one child. The ends are excluded.
    struct Listing {
        Listing(Slot slot, bool compound, PixelBox box)
            : entry{slot, compound ? 1U : 0U, static_cast<std::int16_t>(tile_of(box.left)),
                    static_cast<std::int16_t>(tiles_for(box.right))},
              first_band(tile_of(box.top)),
              end_band(box.empty() ? first_band : tiles_for(box.bottom)) {}

        friend bool operator==(const Listing&, const Listing&) = default;

        Entry entry;
        int first_band;
        int end_band;
    };

    int first_band() const { return first_band_; }
    int end_band() const { return first_band_ + static_cast<int>(bands_.size()); }

    std::span<const Entry> band(int index) const {
        if (index < first_band() || index >= end_band()) return {};
        return bands_[index - first_band_];
    }

    // Quick for a node in front of all others. Returns how many entries had to move.
    template <class Behind>
    std::int64_t insert(const Listing& listing, const Behind& behind) {
        std::int64_t moved = 0;
        for (int band = listing.first_band; band < listing.end_band; ++band) {
            std::vector<Entry>& entries = reach(band);
            const bool in_front = entries.empty() || behind(entries.back().slot, listing.entry.slot);
            const auto place = in_front ? entries.end() : find(entries, listing.entry.slot, behind);
            moved += entries.end() - place;
            entries.insert(place, listing.entry);
        }
        return moved;
    }

    // The node must still have the order that it was inserted with. Returns how many entries had to move.
    template <class Behind>
    std::int64_t erase(const Listing& listing, const Behind& behind) {
        std::int64_t moved = 0;
        for (int band = listing.first_band; band < listing.end_band; ++band) {
            std::vector<Entry>& entries = bands_[band - first_band_];
            const auto place = find(entries, listing.entry.slot, behind);
            moved += entries.end() - place;
            entries.erase(place);
        }
        return moved;
    }

private:
    std::vector<Entry>& reach(int band) {
        if (bands_.empty()) first_band_ = band;
        if (band < first_band_) bands_.insert(bands_.begin(), std::exchange(first_band_, band) - band, {});
        if (band >= end_band()) bands_.resize(band + 1 - first_band_);
        return bands_[band - first_band_];
    }

    template <class Behind>
    static std::vector<Entry>::iterator find(std::vector<Entry>& entries, Slot slot, const Behind& behind) {
        return std::ranges::partition_point(entries, [&](Entry entry) { return behind(entry.slot, slot); });
    }

    int first_band_ = 0;
    std::vector<std::vector<Entry>> bands_;
};

}  // namespace scanfill
