#include "core/color/png.hpp"

#include <spng.h>

#include <cstdlib>
#include <memory>

namespace scanfill {

tl::expected<std::vector<std::uint8_t>, std::string> encode_png(std::span<const std::uint8_t> rgb, int width,
                                                                int height) {
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{.width = static_cast<std::uint32_t>(width),
                     .height = static_cast<std::uint32_t>(height),
                     .bit_depth = 8,
                     .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
    int status = spng_set_ihdr(encoder.get(), &header);
    if (status == SPNG_OK) {
        spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
        // Someone is waiting for a screenshot, so speed counts for more than the last bytes.
        spng_set_option(encoder.get(), SPNG_IMG_COMPRESSION_LEVEL, 3);
        spng_set_option(encoder.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
        status = spng_encode_image(encoder.get(), rgb.data(), rgb.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    }
    if (status == SPNG_OK) {
        std::size_t size = 0;
        const std::unique_ptr<std::uint8_t, decltype(&std::free)> bytes(
            static_cast<std::uint8_t*>(spng_get_png_buffer(encoder.get(), &size, &status)), std::free);
        if (bytes) {
            return std::vector<std::uint8_t>(bytes.get(), bytes.get() + size);
        }
    }
    return tl::make_unexpected(std::string("cannot encode the PNG: ") + spng_strerror(status));
}

}  // namespace scanfill
