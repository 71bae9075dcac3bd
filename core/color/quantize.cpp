#include "core/color/quantize.hpp"

#include <algorithm>
#include <array>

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
    // Pictures repeat their colours. Each answer is kept as 0xBBGGRRII, and at first all are black's.
    constexpr int hash_bits = 15;
    std::vector<std::uint32_t> answers(1 << hash_bits, palette.nearest({}));
    const auto key_of = [](Color color) {
        return std::uint32_t{color.blue} << 24 | color.green << 16 | color.red << 8;
    };
    const auto answer_to = [table = answers.data()](std::uint32_t key) -> std::uint32_t& {
        return table[(key >> 8) * 0x9e3779b1U >> (32 - hash_bits)];
    };
    // The unanswered pixels of a stretch are searched for afterwards, as a branch for each could not be predicted.
    std::array<std::size_t, 128> unanswered;
    for (std::size_t first = 0; first < indices.size(); first += unanswered.size()) {
        const std::size_t end = std::min(first + unanswered.size(), indices.size());
        std::uint8_t* const out = indices.data();
        std::size_t count = 0;
        for (std::size_t pixel = first; pixel < end; ++pixel) {
            const std::uint32_t key = key_of(color_at(rgb, pixel));
            const std::uint32_t index = answer_to(key) ^ key;
            out[pixel] = static_cast<std::uint8_t>(index);
            unanswered[count] = pixel;
            count += index > 255 ? 1 : 0;
        }
        for (const std::size_t pixel : std::span(unanswered).first(count)) {
            const Color color = color_at(rgb, pixel);
            out[pixel] = palette.nearest(color);
            answer_to(key_of(color)) = key_of(color) | out[pixel];
        }
    }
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
