#include "core/raster/readback.hpp"

#include <cstring>

#include "core/raster/orientation.hpp"
#include "core/raster/screen_palette.hpp"

namespace scanfill {
namespace {

// For each channel, the level of each byte that starts at its lowest bit.
using Levels = std::array<std::array<std::uint8_t, 256>, 3>;

Levels levels_of(const std::array<PixelLayout::Channel, 3>& channels) {
    Levels levels{};
    for (std::size_t i = 0; i < 3; ++i) {
        const int top = (1 << channels[i].bits) - 1;
        for (int value = 0; value < 256; ++value)
            levels[i][value] = static_cast<std::uint8_t>(((value & top) * 255 + top / 2) / top);
    }
    return levels;
}

Levels levels_of(const Palette& palette) {
    Levels levels{};
    for (std::size_t index = 0; index < palette.colors().size(); ++index) {
        levels[0][index] = palette.colors()[index].red;
        levels[1][index] = palette.colors()[index].green;
        levels[2][index] = palette.colors()[index].blue;
    }
    return levels;
}

}  // namespace

std::vector<std::uint8_t> read_rgb(const Surface& surface, PixelBox box) {
    const PixelLayout& layout = layout_of(surface.format);
    const Size panel{surface.width, surface.height};
    const PixelBox part = to_panel(box, panel, surface.rotation);
    const auto offset_of = [&](int x, int y) {
        const Point at = from_panel({x + 0.5, y + 0.5}, panel, surface.rotation) - Point{0.5, 0.5};
        return 3 * static_cast<std::ptrdiff_t>((at.y - box.top) * (box.right - box.left) + (at.x - box.left));
    };
    const std::ptrdiff_t step = offset_of(1, 0) - offset_of(0, 0);

    const std::array channels{layout.red, layout.green, layout.blue};
    const Levels levels =
        layout.format == PixelFormat::c8 ? levels_of(surface.palette->palette()) : levels_of(channels);
    std::vector<std::uint8_t> rgb(3 * box.area());
    const std::size_t row_bytes = static_cast<std::size_t>(part.right - part.left) * layout.bytes;
    std::vector<std::byte> row(row_bytes + sizeof(std::uint32_t));
    for (int y = part.top; y < part.bottom; ++y) {
        // Wide reads are the only bearable ones from uncached memory.
        std::memcpy(row.data(), surface.pixels + y * surface.pitch + static_cast<std::size_t>(part.left) * layout.bytes,
                    row_bytes);
        std::ptrdiff_t to = offset_of(part.left, y);
        for (std::size_t from = 0; from < row_bytes; from += layout.bytes, to += step) {
            std::uint32_t pixel = 0;
            std::memcpy(&pixel, &row[from], sizeof(pixel));
            for (std::size_t i = 0; i < 3; ++i) rgb[to + i] = levels[i][(pixel >> channels[i].shift) & 0xffU];
        }
    }
    return rgb;
}

}  // namespace scanfill
