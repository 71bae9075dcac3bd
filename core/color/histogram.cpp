#include "core/color/histogram.hpp"

#include <algorithm>

namespace scanfill {
namespace {

constexpr int least_depth = 6;
constexpr std::uint32_t slot_count = 1 << 3 * least_depth;
constexpr std::size_t most_fine_bins = 4096;

struct Tally {
    std::uint32_t corner;  // 0xBBGGRR
    std::uint32_t count;
    std::uint32_t red, green, blue;  // sums of offsets from the corner
};

// Each cube of the least depth has its own slot. The bits that finer cubes add are hashed.
std::uint32_t first_slot(std::uint32_t corner) {
    const std::uint32_t coarse = (corner >> 2 & 0x3f) | (corner >> 4 & 0xfc0) | (corner >> 6 & 0x3f000);
    return coarse ^ (corner & 0x030303) * 0x9e3779b1U >> (32 - 3 * least_depth);
}

// Replaces the histogram, unless the depth makes too many.
template <int Depth>
bool gather(std::span<const std::uint8_t> rgb, std::vector<std::uint32_t>& slots, Histogram& histogram) {
    constexpr std::uint32_t offset_mask = 255 >> Depth;
    std::ranges::fill(slots, 0);
    std::vector<Tally> tallies(1);  // a slot of 0 is free
    for (std::size_t at = 0; at + 2 < rgb.size(); at += 3) {
        const std::uint32_t red = rgb[at];
        const std::uint32_t green = rgb[at + 1];
        const std::uint32_t blue = rgb[at + 2];
        const std::uint32_t corner = (red | green << 8 | blue << 16) & (255 - offset_mask) * 0x010101;
        std::uint32_t slot = first_slot(corner);
        if constexpr (Depth > least_depth) {
            // A long stride leaves the run of slots that a gradient fills.
            while (slots[slot] != 0 && tallies[slots[slot]].corner != corner) slot = (slot + 100003) % slot_count;
        }
        if (slots[slot] == 0) [[unlikely]] {
            if (Depth > least_depth && tallies.size() > most_fine_bins) return false;
            slots[slot] = tallies.size();
            tallies.push_back({corner});
        }
        Tally& tally = tallies[slots[slot]];
        tally.count += 1;
        tally.red += red & offset_mask;
        tally.green += green & offset_mask;
        tally.blue += blue & offset_mask;
    }
    histogram = {.depth = Depth};
    histogram.bins.reserve(tallies.size());
    for (const Tally& tally : std::span(tallies).subspan(1)) {
        const Color corner{static_cast<std::uint8_t>(tally.corner), static_cast<std::uint8_t>(tally.corner >> 8),
                           static_cast<std::uint8_t>(tally.corner >> 16)};
        const Lanes offsets{static_cast<float>(tally.red), static_cast<float>(tally.green),
                            static_cast<float>(tally.blue)};
        histogram.bins.push_back({lanes_of(corner) + offsets / static_cast<float>(tally.count), corner, tally.count});
    }
    return true;
}

}  // namespace

Histogram histogram_of(std::span<const std::uint8_t> rgb) {
    Histogram histogram;
    std::vector<std::uint32_t> slots(slot_count);
    if (gather<8>(rgb, slots, histogram)) return histogram;
    gather<least_depth>(rgb, slots, histogram);
    // So few bins would leave a palette little to choose from.
    if (histogram.bins.size() <= most_fine_bins / 2) gather<7>(rgb, slots, histogram);
    return histogram;
}

}  // namespace scanfill
