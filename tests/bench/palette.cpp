// bench-palette WIDTH HEIGHT < RGB: times choosing 256 colours and mapping to them, beside libimagequant.
#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <string>

#include "core/color/quantize.hpp"
#include "daemon/render/frame_timing.hpp"

#ifdef HAVE_IMAGEQUANT
#include <libimagequant.h>
#endif

namespace scanfill::bench {
namespace {

constexpr int palette_repeats = 9;

struct Indexed {
    std::vector<Color> colors;
    std::vector<std::uint8_t> indices;
};

Color pixel_of(std::span<const std::uint8_t> rgb, std::size_t i) {
    return {rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]};
}

double psnr(std::span<const std::uint8_t> rgb, const Indexed& picture) {
    double error = 0;
    for (std::size_t i = 0; i < picture.indices.size(); ++i) {
        const Lanes gap = lanes_of(picture.colors[picture.indices[i]]) - lanes_of(pixel_of(rgb, i));
        error += dot_rgb(gap, gap);
    }
    return 10 * std::log10(255.0 * 255 * rgb.size() / error);
}

Indexed by_scanfill(std::span<const std::uint8_t> rgb) {
    const Palette palette = choose_palette(rgb, 256);
    return {{palette.colors().begin(), palette.colors().end()}, nearest_indices(rgb, palette)};
}

#ifdef HAVE_IMAGEQUANT
// Its default settings, but with no dither.
Indexed by_imagequant(const std::vector<Color>& pixels, int width, int height) {
    liq_attr* settings = liq_attr_create();
    liq_image* image = liq_image_create_rgba(settings, pixels.data(), width, height, 0);
    liq_result* result = liq_quantize_image(settings, image);
    liq_set_dithering_level(result, 0);
    Indexed picture{.indices = std::vector<std::uint8_t>(pixels.size())};
    liq_write_remapped_image(result, image, picture.indices.data(), picture.indices.size());
    for (const liq_color color : liq_get_palette(result)->entries)
        picture.colors.push_back({color.r, color.g, color.b});
    liq_result_destroy(result);
    liq_image_destroy(image);
    liq_attr_destroy(settings);
    return picture;
}
#endif

}  // namespace
}  // namespace scanfill::bench

int main(int argc, char** argv) {
    using namespace scanfill;
    using namespace scanfill::bench;
    if (argc != 3) return 2;
    const int width = std::stoi(argv[1]);
    const int height = std::stoi(argv[2]);
    std::vector<std::uint8_t> rgb(std::size_t{3} * width * height);
    if (std::fread(rgb.data(), 1, rgb.size(), stdin) != rgb.size()) return 1;

    Indexed picture;
    const double our_ms = time_frames(palette_repeats, [&] { picture = by_scanfill(rgb); }).best_ms;
    fmt::print("{:9.2f}{:9.2f}", our_ms, psnr(rgb, picture));
#ifdef HAVE_IMAGEQUANT
    std::vector<Color> pixels(rgb.size() / 3);
    for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = pixel_of(rgb, i);
    const double peer_ms =
        time_frames(palette_repeats, [&] { picture = by_imagequant(pixels, width, height); }).best_ms;
    fmt::print("{:18.2f}{:9.2f}{:9.1f}\n", peer_ms, psnr(rgb, picture), peer_ms / our_ms);
#else
    fmt::print("{:>18}\n", "not installed");
#endif
}
