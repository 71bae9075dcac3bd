#include "core/color/quantize.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "core/color/octree.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace scanfill {
namespace {

std::vector<Color> scattered_colors(test::Random& random, int count, int least = 0, int most = 255) {
    const auto channel = [&] { return static_cast<std::uint8_t>(random.integer(least, most)); };
    std::vector<Color> colors(count);
    for (Color& color : colors) color = {channel(), channel(), channel()};
    return colors;
}

std::vector<std::uint8_t> rgb_bytes(std::span<const Color> pixels) {
    std::vector<std::uint8_t> rgb;
    for (const Color pixel : pixels) rgb.insert(rgb.end(), {pixel.red, pixel.green, pixel.blue});
    return rgb;
}

std::uint8_t nearest_of_all(std::span<const Color> entries, Color color) {
    const auto distance = [&](Color entry) {
        const int red = entry.red - color.red;
        const int green = entry.green - color.green;
        const int blue = entry.blue - color.blue;
        return red * red + green * green + blue * blue;
    };
    return std::ranges::min_element(entries, {}, distance) - entries.begin();
}

TEST_CASE("a palette finds the first of the nearest entries") {
    test::Random random(1);
    const int count = GENERATE(1, 2, 9, 256);
    const auto [least, most] = GENERATE(std::pair(0, 255), std::pair(100, 130), std::pair(253, 255), std::pair(0, 0));
    const Palette palette(scattered_colors(random, count, least, most));
    std::vector<Color> pixels = scattered_colors(random, 3000);
    for (const Color color : scattered_colors(random, 3000, least, most)) pixels.push_back(color);
    std::vector<std::uint8_t> expected;
    expected.reserve(pixels.size());
    for (const Color color : pixels) expected.push_back(nearest_of_all(palette.colors(), color));
    CHECK(nearest_indices(rgb_bytes(pixels), palette) == expected);
}

TEST_CASE("the octree merges the lightest node first") {
    // Two pairs of sibling leaves, of three pixels and of four.
    const std::vector<Color> pixels{{0, 0, 0},   {0, 0, 0},   {0, 0, 1},  {200, 0, 0},
                                    {200, 0, 0}, {201, 0, 0}, {201, 0, 0}};
    Octree octree(histogram_of(rgb_bytes(pixels)));
    const std::vector<Lanes> leaves = octree.reduce(3);
    REQUIRE(leaves.size() == 3);
    CHECK(octree.index_of(0) == octree.index_of(1));
    CHECK(leaves[octree.index_of(0)][2] == 1.0F / 3);
    CHECK(leaves[octree.index_of(2)][0] == 200);
    CHECK(leaves[octree.index_of(3)][0] == 201);
}

TEST_CASE("a picture of many colours uses every entry asked for") {
    test::Random random(2);
    const int count = GENERATE(2, 3, 7, 16, 255, 256);
    const auto [pixels, most] = GENERATE(std::pair(300, 255), std::pair(20000, 255), std::pair(20000, 17));
    const std::vector<std::uint8_t> rgb = rgb_bytes(scattered_colors(random, pixels, 0, most));
    const Palette palette = choose_palette(rgb, count);
    const std::vector<std::uint8_t> indices = nearest_indices(rgb, palette);
    CHECK(std::ssize(palette.colors()) == count);
    CHECK(std::ssize(std::set(indices.begin(), indices.end())) == count);
}

TEST_CASE("a picture of few enough colours is kept exactly") {
    test::Random random(3);
    const int count = GENERATE(2, 17, 256);
    const int most = GENERATE(7, 255);
    const std::vector<Color> colors = scattered_colors(random, count, 0, most);
    std::vector<Color> pixels(50 * 40);
    for (Color& pixel : pixels) pixel = colors[random.integer(0, count - 1)];
    const std::vector<std::uint8_t> rgb = rgb_bytes(pixels);
    const Palette palette = choose_palette(rgb, count);
    for (const auto& indices : {nearest_indices(rgb, palette), dithered_indices(rgb, 50, palette)}) {
        CHECK(std::ranges::equal(indices, pixels, {}, [&](int index) { return palette.colors()[index]; }));
    }
}

TEST_CASE("dither keeps the mean of a tone") {
    const int grey = GENERATE(30, 64, 128, 200);
    const std::vector<std::uint8_t> rgb(100 * 100 * 3, grey);
    const auto indices = dithered_indices(rgb, 100, Palette({{0, 0, 0}, {255, 255, 255}}));
    CHECK(std::abs(std::ranges::count(indices, 1) * 255 / 10000.0 - grey) < 2);
}

}  // namespace
}  // namespace scanfill
