#include "daemon/display/drm_choice.hpp"

#include <drm_fourcc.h>

#include "tests/support/catch.hpp"

namespace scanfill {
namespace {

constexpr std::uint32_t preferred = DRM_MODE_TYPE_PREFERRED;

DrmMode mode(std::uint16_t width, std::uint16_t height, std::uint32_t hz = 60, std::uint32_t type = 0) {
    return {.clock = 10'000 * hz, .hdisplay = width, .htotal = 4000, .vdisplay = height, .vtotal = 2500, .type = type};
}

std::vector<int> ranked_widths(const std::vector<DrmMode>& modes, const ModeWish& wish = {}) {
    std::vector<int> widths;
    for (const DrmMode& ranked : ranked_modes(modes, wish)) widths.push_back(ranked.hdisplay);
    return widths;
}

TEST_CASE("the preferred mode is first, then smaller ones") {
    CHECK(ranked_widths({mode(640, 480), mode(1920, 1080), mode(1024, 768, 60, preferred), mode(800, 600)}) ==
          std::vector{1024, 800, 640, 1920});
}

TEST_CASE("a 4K television gets 1080p unless told") {
    const std::vector modes{mode(3840, 2160, 30, preferred), mode(1920, 1200), mode(1920, 1080), mode(1280, 720)};
    CHECK(size_of(ranked_modes(modes, {}).front()) == Size{1920, 1080});
    CHECK(ranked_widths(modes).back() == 3840);
    CHECK(ranked_widths(modes, {.size = Size{3840, 2160}}).front() == 3840);
}

TEST_CASE("the refresh rate is the screen's own unless told") {
    const std::vector modes{mode(1920, 1080, 60), mode(1920, 1080, 50, preferred), mode(1920, 1080, 24)};
    CHECK(refresh_of(ranked_modes(modes, {}).front()) == 50);
    CHECK(refresh_of(ranked_modes(modes, {.refresh = 25}).front()) == 24);
}

TEST_CASE("a panel with a dummy clock is paced at 60 Hz") {
    CHECK(refresh_of({.clock = 1, .hdisplay = 320, .htotal = 320, .vdisplay = 240, .vtotal = 240}) == 60);
}

TEST_CASE("the largest default mode can be raised") {
    CHECK(ranked_widths({mode(1920, 1080), mode(3840, 2160, 30, preferred)}, {.largest = {3840, 2160}}).front() ==
          3840);
}

TEST_CASE("CRTCs are shared out so that the most screens get one") {
    using Choices = std::vector<std::vector<std::uint32_t>>;
    CHECK(share_out_crtcs(Choices{{1, 2}, {1, 2}, {1, 2}}) == std::vector<std::uint32_t>{1, 2, 0});
    CHECK(share_out_crtcs(Choices{{1, 2}, {2, 3}, {1}, {}}) == std::vector<std::uint32_t>{2, 3, 1, 0});
}

TEST_CASE("the format has 24 bits or more unless told, and then the preferred depth") {
    const std::vector<std::uint32_t> plane{DRM_FORMAT_RGB565, DRM_FORMAT_NV12, DRM_FORMAT_XRGB1555, DRM_FORMAT_RGB888,
                                           DRM_FORMAT_ARGB8888};
    const auto order = [&](int depth, std::optional<PixelFormat> wish) {
        std::vector<PixelFormat> formats;
        for (const DrmFormat format : ranked_formats(plane, depth, wish)) formats.push_back(format.pixels);
        return formats;
    };
    using enum PixelFormat;
    CHECK(order(0, {}) == std::vector{xrgb8888, rgb888, rgb565, xrgb1555});
    CHECK(order(15, {}) == std::vector{xrgb8888, rgb888, xrgb1555, rgb565});
    CHECK(order(24, rgb565) == std::vector{rgb565, xrgb8888, rgb888, xrgb1555});
}

}  // namespace
}  // namespace scanfill
