#include "core/protocol/pixels_uri.hpp"

#include <fmt/format.h>

#include <numeric>

#include "core/color/css_text.hpp"
#include "core/color/png.hpp"
#include "core/protocol/base64.hpp"
#include "core/scene/attributes.hpp"

namespace scanfill {
namespace {

// A PNG file starts with its signature and then its IHDR chunk: length, type, width, height.
bool outgrows_a_canvas(std::span<const std::uint8_t> png) {
    if (png.size() < 24 || !std::ranges::equal(png.subspan(12, 4), std::string_view("IHDR"))) {
        return false;
    }
    const auto big_endian = [](std::span<const std::uint8_t> bytes) {
        return std::accumulate(bytes.begin(), bytes.end(), std::size_t{0},
                               [](std::size_t sum, std::uint8_t byte) { return sum * 256 + byte; });
    };
    const std::size_t width = big_endian(png.subspan(16, 4));
    const std::size_t height = big_endian(png.subspan(20, 4));
    return std::max(width, height) > max_canvas_side || width * height > max_canvas_pixels;
}

}  // namespace

void append_pixels_uri(std::string& text, const Bitmap& bitmap) {
    text += png_uri_prefix;
    append_base64(text, encode_png(bitmap).value());  // it fails only for want of memory, as any allocation may
}

Result<Bitmap> parse_pixels_uri(std::string_view text) {
    const auto png = take_prefix(text, png_uri_prefix) ? decode_base64(text) : std::nullopt;
    if (!png) {
        return refuse(ErrorCode::value, fmt::format("use {} and then a PNG file in base64", png_uri_prefix));
    }
    if (outgrows_a_canvas(*png)) {
        return refuse(ErrorCode::limit, fmt::format("a canvas may have at most {} pixels a side and {} in all",
                                                    max_canvas_side, max_canvas_pixels));
    }
    return decode_png(*png, max_canvas_pixels).map_error([](std::string why) {
        return Error{ErrorCode::value, std::move(why)};
    });
}

}  // namespace scanfill
