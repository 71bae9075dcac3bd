#include "daemon/display/drm_choice.hpp"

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

TEST_CASE("a connector of unknown status is used only when none is connected") {
    const auto connector = [](std::uint32_t id, drmModeConnection status) {
        return DrmConnector{.id = id, .status = status, .modes = {mode(640, 480)}, .crtcs = {9}};
    };
    std::vector all{connector(1, DRM_MODE_DISCONNECTED), connector(2, DRM_MODE_UNKNOWNCONNECTION),
                    connector(3, DRM_MODE_CONNECTED)};
    REQUIRE(usable_connectors(all).size() == 1);
    CHECK(usable_connectors(all)[0].id == 3);
    all[2].modes.clear();
    REQUIRE(usable_connectors(all).size() == 1);
    CHECK(usable_connectors(all)[0].id == 2);
}

}  // namespace
}  // namespace scanfill
