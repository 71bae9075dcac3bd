#include "core/color/palette.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <numeric>

namespace scanfill {

Palette::Palette(std::vector<Color> colors)
    : colors_(std::move(colors)), shortlists_(cells_across * cells_across * cells_across) {
    lanes_.reserve(colors_.size());
    for (const Color color : colors_) lanes_.push_back(lanes_of(color));
    std::vector<std::uint8_t> all(colors_.size());
    std::iota(all.begin(), all.end(), 0);
    candidates_.reserve(all.size() * 16);
    shortlist_cube({0, 0, 0}, 256, all);
}

// Drops the entries that the one nearest the cube's middle beats all over the cube, and halves it while many are left.
void Palette::shortlist_cube(Color corner, int side, std::span<const std::uint8_t> entries) {
    // Doubled, and from the middle, so that all stays whole.
    const auto offset_of = [&](int entry) {
        const Color color = colors_[entry];
        return std::array{2 * (color.red - corner.red) - side + 1, 2 * (color.green - corner.green) - side + 1,
                          2 * (color.blue - corner.blue) - side + 1};
    };
    std::array<int, capacity> ranks;
    int best = INT_MAX;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const auto [red, green, blue] = offset_of(entries[i]);
        ranks[i] = (red * red + green * green + blue * blue) * capacity + entries[i];
        best = std::min(best, ranks[i]);
    }
    const Color central = colors_[best % capacity];
    std::array<std::uint8_t, capacity + Candidates::size> kept;
    std::size_t count = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Color color = colors_[entries[i]];
        const int steps = std::abs(color.red - central.red) + std::abs(color.green - central.green) +
                          std::abs(color.blue - central.blue);
        const int gain_at_best_corner = 4 * (side - 1) * steps * capacity;
        kept[count] = entries[i];
        count += ranks[i] - gain_at_best_corner <= best ? 1 : 0;
    }

    if (count > Candidates::size && side > cell_side) {
        const int half = side / 2;
        for (int octant = 0; octant < 8; ++octant) {
            const auto moved = [&](int from, int bit) {
                return static_cast<std::uint8_t>(from + (octant >> bit & 1) * half);
            };
            shortlist_cube({moved(corner.red, 2), moved(corner.green, 1), moved(corner.blue, 0)}, half,
                           {kept.data(), count});
        }
        return;
    }

    const Shortlist list{static_cast<std::uint32_t>(candidates_.size()),
                         static_cast<std::uint32_t>((count + Candidates::size - 1) / Candidates::size)};
    std::fill_n(&kept[count], Candidates::size - 1, kept[0]);
    for (std::size_t first = 0; first < count; first += Candidates::size)
        candidates_.emplace_back(&kept[first], lanes_);
    for (int red = corner.red; red < corner.red + side; red += cell_side) {
        for (int green = corner.green; green < corner.green + side; green += cell_side) {
            std::fill_n(&shortlists_[cell_of(red, green, corner.blue)], side / cell_side, list);
        }
    }
}

}  // namespace scanfill
