#include "core/color/png.hpp"

#include <fmt/core.h>
#include <spng.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "core/color/quantize.hpp"

namespace scanfill {
namespace {

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

static_assert(sizeof(Color) == 4, "a row of colours serves as a row of RGBA bytes");

// A picture one pixel wide still takes whole tiles, so its area alone does not bound its memory.
constexpr std::uint32_t longest_png_side = 65536;

tl::unexpected<std::string> png_failure(const char* action, int status) {
    return tl::make_unexpected(fmt::format("cannot {} the PNG: {}", action, spng_strerror(status)));
}

// `write_pixels` takes the encoder and returns libspng's status.
template <class WritePixels>
tl::expected<std::vector<std::uint8_t>, std::string> encoded(int width, int height, spng_color_type type, int bit_depth,
                                                             WritePixels write_pixels) {
    const PngContext encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{.width = static_cast<std::uint32_t>(width),
                     .height = static_cast<std::uint32_t>(height),
                     .bit_depth = static_cast<std::uint8_t>(bit_depth),
                     .color_type = static_cast<std::uint8_t>(type)};
    int status = spng_set_ihdr(encoder.get(), &header);
    if (status != SPNG_OK) return png_failure("encode", status);
    spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
    // Someone is waiting for the reply, so speed counts for more than the last bytes.
    spng_set_option(encoder.get(), SPNG_IMG_COMPRESSION_LEVEL, 3);
    spng_set_option(encoder.get(), SPNG_FILTER_CHOICE,
                    type == SPNG_COLOR_TYPE_INDEXED ? SPNG_DISABLE_FILTERING : SPNG_FILTER_CHOICE_UP);
    status = write_pixels(encoder.get());
    if (status != SPNG_OK && status != SPNG_EOI) return png_failure("encode", status);
    std::size_t size = 0;
    const std::unique_ptr<std::uint8_t, decltype(&std::free)> bytes(
        static_cast<std::uint8_t*>(spng_get_png_buffer(encoder.get(), &size, &status)), std::free);
    if (!bytes) return png_failure("encode", status);
    return std::vector<std::uint8_t>(bytes.get(), bytes.get() + size);
}

// Each row starts on a byte, with its first pixel in the high bits.
std::vector<std::uint8_t> packed_rows(std::vector<std::uint8_t> indices, std::size_t width, int bit_depth) {
    if (bit_depth == 8) return indices;
    const std::size_t pitch = (width * bit_depth + 7) / 8;
    const std::size_t height = indices.size() / width;
    std::vector<std::uint8_t> rows(pitch * height);
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0, bit = 0; x < width; ++x, bit += bit_depth) {
            rows[y * pitch + bit / 8] |= indices[y * width + x] << (8 - bit_depth - bit % 8);
        }
    }
    return rows;
}

tl::expected<std::vector<std::uint8_t>, std::string> encode_indexed(std::span<const std::uint8_t> rgb, int width,
                                                                    int height, ColorLimit limit) {
    const Palette palette = choose_palette(rgb, limit.colors);
    spng_plte table{};
    for (const Color color : palette.colors()) table.entries[table.n_entries++] = {color.red, color.green, color.blue};
    int bit_depth = 1;
    while (table.n_entries > 1U << bit_depth) bit_depth *= 2;
    return encoded(width, height, SPNG_COLOR_TYPE_INDEXED, bit_depth, [&](spng_ctx* encoder) {
        if (const int status = spng_set_plte(encoder, &table); status != SPNG_OK) return status;
        const auto rows = packed_rows(
            limit.dither ? dithered_indices(rgb, width, palette) : nearest_indices(rgb, palette), width, bit_depth);
        return spng_encode_image(encoder, rows.data(), rows.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    });
}

// The nearest straight colour, which `premultiplied_pixel` rounds back to the same pixel.
Color straight_color(std::uint32_t pixel) {
    const unsigned alpha = pixel >> 24;
    if (alpha == 0) return {0, 0, 0, 0};
    const auto channel = [&](int shift) {
        const unsigned value = pixel >> shift & 255;
        return static_cast<std::uint8_t>(alpha == 255 ? value : std::min((value * 255 + alpha / 2) / alpha, 255U));
    };
    return {channel(16), channel(8), channel(0), static_cast<std::uint8_t>(alpha)};
}

// `rows` are those of the picture that the tile row covers.
void store_tile_row(Bitmap& bitmap, int index, std::span<const std::vector<Color>> rows) {
    constexpr int side = Bitmap::tile_side;
    Bitmap::TileRow tiles(bitmap.tile_columns());
    for (int left = 0; left < bitmap.width(); left += side) {
        Bitmap::Tile tile;
        for (int y = 0; y < std::ssize(rows); ++y) {
            for (int x = 0; x < std::min(side, bitmap.width() - left); ++x) {
                tile.at(x, y) = premultiplied_pixel(rows[y][left + x]);
            }
        }
        if (tile.pixels != Bitmap::Tile{}.pixels) tiles[left / side] = std::make_shared<const Bitmap::Tile>(tile);
    }
    bitmap.set_row(index, std::move(tiles));
}

// Rows take memory only from when their data comes until they are in tiles.
tl::expected<Bitmap, std::string> decode_rows(spng_ctx* decoder, int width, int height, bool interlaced) {
    Bitmap bitmap(width, height);
    std::vector<std::vector<Color>> rows(height);
    int stored = 0;
    const auto store_rows_above = [&](int end) {
        while (stored < end && (end - stored >= Bitmap::tile_side || end == height)) {
            const auto finished = std::span(rows).subspan(stored, std::min(Bitmap::tile_side, end - stored));
            store_tile_row(bitmap, stored / Bitmap::tile_side, finished);
            for (std::vector<Color>& row : finished) row = std::vector<Color>();
            stored += Bitmap::tile_side;
        }
    };
    int status = spng_decode_image(decoder, nullptr, 0, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE);
    spng_row_info next{};
    while (status == SPNG_OK && (status = spng_get_row_info(decoder, &next)) == SPNG_OK) {
        if (!interlaced) store_rows_above(static_cast<int>(next.row_num));
        std::vector<Color>& row = rows[next.row_num];
        row.resize(width);
        status = spng_decode_row(decoder, row.data(), row.size() * sizeof(Color));
    }
    if (status != SPNG_EOI) return png_failure("decode", status);
    store_rows_above(height);
    return bitmap;
}

}  // namespace

tl::expected<std::vector<std::uint8_t>, std::string> encode_png(std::span<const std::uint8_t> rgb, int width,
                                                                int height, ColorLimit limit) {
    if (limit.colors > 0) return encode_indexed(rgb, width, height, limit);
    return encoded(width, height, SPNG_COLOR_TYPE_TRUECOLOR, 8, [&](spng_ctx* encoder) {
        return spng_encode_image(encoder, rgb.data(), rgb.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    });
}

tl::expected<std::vector<std::uint8_t>, std::string> encode_png(const Bitmap& bitmap) {
    return encoded(bitmap.width(), bitmap.height(), SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 8, [&](spng_ctx* encoder) {
        int status =
            spng_encode_image(encoder, nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
        std::vector<Color> row(bitmap.width());
        for (int y = 0; y < bitmap.height() && status == SPNG_OK; ++y) {
            for (int x = 0; x < bitmap.width(); ++x) row[x] = straight_color(bitmap.pixel(x, y));
            status = spng_encode_row(encoder, row.data(), row.size() * sizeof(Color));
        }
        return status;
    });
}

tl::expected<Bitmap, std::string> decode_png(std::span<const std::uint8_t> png, std::int64_t most_pixels) {
    const PngContext decoder(spng_ctx_new(0), spng_ctx_free);
    // Text and colour profiles are inflated too, and need a bound of their own.
    spng_set_chunk_limits(decoder.get(), std::size_t{16} << 20, std::size_t{16} << 20);
    spng_ihdr header{};
    int status = spng_set_png_buffer(decoder.get(), png.data(), png.size());
    if (status == SPNG_OK) status = spng_get_ihdr(decoder.get(), &header);
    if (status != SPNG_OK) return png_failure("decode", status);
    if (std::max(header.width, header.height) > longest_png_side ||
        std::int64_t{header.width} * header.height > most_pixels) {
        return tl::make_unexpected(fmt::format("the PNG is {}x{}; it may have at most {} pixels, and {} on a side",
                                               header.width, header.height, most_pixels, longest_png_side));
    }
    return decode_rows(decoder.get(), static_cast<int>(header.width), static_cast<int>(header.height),
                       header.interlace_method != SPNG_INTERLACE_NONE);
}

}  // namespace scanfill
