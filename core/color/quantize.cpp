#include "core/color/quantize.hpp"

#include <algorithm>

#include "core/color/histogram.hpp"
#include "core/color/octree.hpp"
#include "core/color/refine.hpp"

namespace scanfill {
namespace {

// The lanes are from 0 to 255.
Color rounded_color(Lanes lanes) {
    const WholeLanes whole = __builtin_convertvector(lanes + 0.5F, WholeLanes);
    return {static_cast<std::uint8_t>(whole[0]), static_cast<std::uint8_t>(whole[1]),
            static_cast<std::uint8_t>(whole[2])};
}

Color color_at(std::span<const std::uint8_t> rgb, std::size_t pixel) {
    return {rgb[pixel * 3], rgb[pixel * 3 + 1], rgb[pixel * 3 + 2]};
}

}  // namespace

Palette choose_palette(std::span<const std::uint8_t> rgb, int most_colors) {
    const Histogram histogram = histogram_of(rgb);
    std::vector<Color> colors;
    if (std::ssize(histogram.bins) <= most_colors) {
        for (const Histogram::Bin& bin : histogram.bins) colors.push_back(bin.corner);
        if (colors.empty()) colors.emplace_back();
    } else {
        Octree octree(histogram);
        std::vector<Lanes> leaves = octree.reduce(most_colors);
        std::vector<std::uint8_t> owners(histogram.bins.size());
        for (std::size_t bin = 0; bin < owners.size(); ++bin) owners[bin] = octree.index_of(bin);
        for (const Lanes entry : refined(histogram, std::move(leaves), std::move(owners)))
            colors.push_back(rounded_color(entry));
    }
    return Palette(std::move(colors));
}

std::vector<std::uint8_t> nearest_indices(std::span<const std::uint8_t> rgb, const Palette& palette) {
    std::vector<std::uint8_t> indices(rgb.size() / 3);
    std::size_t pixel = 0;
    for (std::uint8_t& index : indices) index = palette.nearest(color_at(rgb, pixel++));
    return indices;
}

std::vector<std::uint8_t> dithered_indices(std::span<const std::uint8_t> rgb, int width, const Palette& palette) {
    constexpr Lanes black{};
    constexpr Lanes white{255, 255, 255};
    std::vector<std::uint8_t> indices(rgb.size() / 3);
    // What this row and the next are owed, with a spare place at each end.
    std::vector<Lanes> owed(width + 2);
    std::vector<Lanes> owed_below(width + 2);
    int ahead = 1;  // rows run to and fro, or the error would drift one way in streaks
    for (std::size_t row = 0; row < indices.size(); row += width, ahead = -ahead) {
        for (int x = ahead > 0 ? 1 : width; x >= 1 && x <= width; x += ahead) {
            const std::size_t pixel = row + x - 1;
            Lanes wanted = lanes_of(color_at(rgb, pixel)) + owed[x];
            wanted = wanted < black ? black : wanted;
            wanted = wanted > white ? white : wanted;
            const Color whole = rounded_color(wanted);
            indices[pixel] = palette.nearest(whole);
            // From the whole colour, so that the error ends at 0 and not in slow denormal numbers.
            const Lanes sixteenth = (lanes_of(whole) - lanes_of(palette.colors()[indices[pixel]])) / 16;
            owed[x + ahead] += sixteenth * 7;
            owed_below[x - ahead] += sixteenth * 3;
            owed_below[x] += sixteenth * 5;
            owed_below[x + ahead] += sixteenth;
        }
        owed.swap(owed_below);
        std::ranges::fill(owed_below, black);
    }
    return indices;
}

}  // namespace scanfill
