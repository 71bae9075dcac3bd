#include "core/raster/screen_palette.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/color/dither.hpp"
#include "core/raster/orientation.hpp"
#include "core/raster/tiles.hpp"

namespace scanfill {
namespace {

constexpr unsigned recent_mix_bits = 15;
constexpr std::array color_channels{&Color::red, &Color::green, &Color::blue};

}  // namespace

ScreenPalette::ScreenPalette(Palette palette) : palette_(std::move(palette)), recent_(1U << recent_mix_bits) {}

// The other colour is the first one met when going on from the nearest through the colour wanted.
ScreenPalette::Mix ScreenPalette::find_mix(std::uint32_t pixel) const {
    const auto byte = [pixel](unsigned shift) { return static_cast<std::uint8_t>(pixel >> shift); };
    const Color wanted{byte(16), byte(8), byte(0)};
    Mix mix{pixel, palette_.nearest(wanted)};
    const Color nearest = palette_.colors()[mix.nearest];
    mix.other = mix.nearest;
    for (int reach = 2; reach <= 32 && mix.other == mix.nearest && wanted != nearest; reach *= 2) {
        Color beyond;
        for (const auto channel : color_channels) {
            beyond.*channel = static_cast<std::uint8_t>(
                std::clamp(nearest.*channel + reach * (wanted.*channel - nearest.*channel), 0, 255));
        }
        mix.other = palette_.nearest(beyond);
    }
    int along = 0;
    int whole = 0;
    for (const auto channel : color_channels) {
        const int step = palette_.colors()[mix.other].*channel - nearest.*channel;
        along += step * (wanted.*channel - nearest.*channel);
        whole += step * step;
    }
    mix.share = static_cast<std::uint16_t>(along > 0 ? 256 * along / whole : 0);
    return mix;
}

ScreenPalette::Mix ScreenPalette::mix_for(std::uint32_t pixel) const {
    std::atomic<std::uint64_t>& slot = recent_[(pixel * 0x9e3779b1U) >> (32 - recent_mix_bits)];
    Mix mix = std::bit_cast<Mix>(slot.load(std::memory_order_relaxed));
    if (mix.pixel == pixel) return mix;
    mix = find_mix(pixel);
    slot.store(std::bit_cast<std::uint64_t>(mix), std::memory_order_relaxed);
    return mix;
}

void ScreenPalette::store(const Bitmap::Tile& pixels, int tile, int band, const Surface& surface) const {
    const Size panel{surface.width, surface.height};
    const PixelBox box = to_panel({tile * tile_size, band * tile_size, (tile + 1) * tile_size, (band + 1) * tile_size},
                                  panel, surface.rotation);
    const PixelBox seen = intersection(box, {0, 0, panel.width, panel.height});
    for (int y = seen.top; y < seen.bottom; ++y) {
        std::array<std::uint8_t, tile_size> line{};
        for (int x = seen.left; x < seen.right; ++x) {
            const Point upright = from_panel({x + 0.5, y + 0.5}, panel, surface.rotation);
            const int column = static_cast<int>(upright.x) % tile_size;
            const int row = static_cast<int>(upright.y) % tile_size;
            const Mix mix = mix_for(pixels.at(column, row) | 0xff000000U);
            line[x - seen.left] = dither_threshold(column, row) < mix.share ? mix.other : mix.nearest;
        }
        std::memcpy(surface.pixels + y * surface.pitch + seen.left, line.data(), seen.right - seen.left);
    }
}

}  // namespace scanfill
