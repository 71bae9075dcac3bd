#include "core/color/png.hpp"

#include <spng.h>

#include <memory>
#include <random>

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

}  // namespace scanfill
