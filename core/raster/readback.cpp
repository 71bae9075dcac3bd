#include "core/raster/readback.hpp"

#include <cstring>

namespace scanfill {

std::vector<std::uint8_t> read_rgb(const Surface& surface, PixelBox box) {
    std::vector<std::uint8_t> rgb(3 * box.area());
    std::vector<std::uint32_t> row(box.right - box.left);
    auto to = rgb.begin();
    for (int y = box.top; y < box.bottom; ++y) {
        // Wide reads are the only bearable ones from uncached memory.
        std::memcpy(row.data(), surface.pixels + y * surface.pitch + box.left * sizeof(row[0]),
                    row.size() * sizeof(row[0]));
        for (const std::uint32_t pixel : row) {
            for (const unsigned shift : {16U, 8U, 0U}) *to++ = static_cast<std::uint8_t>(pixel >> shift);
        }
    }
    return rgb;
}

}  // namespace scanfill
