#include "core/color/png.hpp"

#include <spng.h>

#include <memory>
#include <random>

#include "tests/support/bitmaps.hpp"
#include "tests/support/catch.hpp"

namespace scanfill {

TEST_CASE("a PNG decodes to the pixels that it was made from") {
    std::vector<std::uint8_t> rgb(37 * 19 * 3);
    std::ranges::generate(rgb, std::mt19937(1));
    const auto png = encode_png(rgb, 37, 19);
    REQUIRE(png);

    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> decoder(spng_ctx_new(0), spng_ctx_free);
    spng_set_png_buffer(decoder.get(), png->data(), png->size());
    spng_ihdr header{};
    REQUIRE(spng_get_ihdr(decoder.get(), &header) == SPNG_OK);
    CHECK(header.width == 37);
    std::vector<std::uint8_t> decoded(rgb.size());
    REQUIRE(spng_decode_image(decoder.get(), decoded.data(), decoded.size(), SPNG_FMT_RGB8, 0) == SPNG_OK);
    CHECK(decoded == rgb);
}

TEST_CASE("pixels that do not fit the size give no PNG") {
    const std::vector<std::uint8_t> rgb(12);
    CHECK(encode_png(rgb, 2, 2));
    CHECK_FALSE(encode_png(rgb, 2, 3));
    CHECK_FALSE(encode_png(rgb, 0, 0));
    CHECK_FALSE(encode_png(rgb, -2, -2));
}

TEST_CASE("every premultiplied level survives a PNG") {
    const Bitmap bitmap = test::bitmap_from(259, 261, [](int x, int y) {
        const unsigned alpha = y % 256;
        const unsigned level = std::min<unsigned>(x, alpha);
        return alpha << 24 | level << 16 | (alpha - level) << 8 | level / 2;
    });
    CHECK(decode_png(encode_png(bitmap).value(), std::int64_t{259} * 261).value() == bitmap);
    CHECK(decode_png(encode_png(Bitmap(1, 1)).value(), 1).value().row(0)[0] == nullptr);
}

TEST_CASE("an interlaced PNG without alpha decodes") {
    std::vector<std::uint8_t> grey(std::size_t{21} * 35);
    std::ranges::generate(grey, std::mt19937(2));
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{.width = 21, .height = 35, .bit_depth = 8, .interlace_method = SPNG_INTERLACE_ADAM7};
    spng_set_ihdr(encoder.get(), &header);
    spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
    int status = spng_encode_image(encoder.get(), grey.data(), grey.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    REQUIRE(status == SPNG_OK);
    std::size_t size = 0;
    const std::unique_ptr<std::uint8_t, decltype(&std::free)> png(
        static_cast<std::uint8_t*>(spng_get_png_buffer(encoder.get(), &size, &status)), std::free);
    CHECK(decode_png({png.get(), size}, 1000).value() ==
          test::bitmap_from(21, 35, [&](int x, int y) { return 0xff000000U | grey[y * 21 + x] * 0x010101U; }));
}

TEST_CASE("a PNG that is too large, cut short or no PNG at all is refused") {
    const std::vector<std::uint8_t> png = encode_png(solid_bitmap(40, 30, {1, 2, 3})).value();
    CHECK(decode_png(png, 1199).error().find("40x30") != std::string::npos);
    CHECK_FALSE(decode_png(encode_png(Bitmap(1, 70'000)).value(), 1'000'000));
    for (std::size_t size = 0; size < png.size() - 24; ++size) CHECK_FALSE(decode_png({png.data(), size}, 1200));
    CHECK_FALSE(decode_png(std::span(png).subspan(1), 1200));
}

}  // namespace scanfill
