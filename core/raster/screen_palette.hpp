#pragma once

#include <atomic>
#include <vector>

#include "core/color/bitmap.hpp"
#include "core/color/palette.hpp"
#include "core/color/surface.hpp"

namespace scanfill {

// The colours of an 8-bit screen. One that it has is shown exactly, and any other as an ordered dither of two.
// Threads may use it at the same time.
class ScreenPalette {
public:
    explicit ScreenPalette(Palette palette);

    const Palette& palette() const { return palette_; }

    // Writes opaque pixels to a tile of the upright picture.
    void store(const Bitmap::Tile& pixels, int tile, int band, const Surface& surface) const;

private:
    struct Mix {
        std::uint32_t pixel = 0;  // what it stands for; never 0, as it is opaque
        std::uint8_t nearest = 0;
        std::uint8_t other = 0;
        std::uint16_t share = 0;  // of the other, out of 256
    };

    Mix mix_for(std::uint32_t pixel) const;
    Mix find_mix(std::uint32_t pixel) const;

    Palette palette_;
    mutable std::vector<std::atomic<std::uint64_t>> recent_;  // mixes, by a hash of their pixel
};

}  // namespace scanfill
