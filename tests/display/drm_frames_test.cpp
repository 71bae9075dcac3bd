// Showing frames on one screen, whatever its driver does.
#include "daemon/display/drm_display.hpp"
#include "tests/display/drm_rig.hpp"
#include "tests/support/catch.hpp"

namespace scanfill::test {

using namespace std::chrono_literals;

TEST_CASE("a moving box leaves no trail in any buffer or on the panel") {
    DrmRig rig;
    rig.card.connectors[0].orientation =
        GENERATE(Rotation::none, Rotation::quarter, Rotation::half, Rotation::three_quarters);
    rig.card.fourccs = {GENERATE(DRM_FORMAT_XRGB8888, DRM_FORMAT_RGB888, DRM_FORMAT_RGB565)};
    for (int frame = 0; frame < 100; ++frame) {
        rig.move_box();
        CAPTURE(frame);
        REQUIRE(rig.front_is_exact());
        REQUIRE(rig.shows_scene());
    }
    CHECK(rig.info().rotation == rig.card.connectors[0].orientation);
    CHECK(rig.card.flips == 100);
    // The box's old and new places touch four tiles each at most.
    CHECK(rig.card.pixels_sent <= 100 * 70 + 99 * 8 * 16 * 16);
}

TEST_CASE("a rotation in the settings replaces the panel's own") {
    DrmRig rig;
    rig.card.connectors[0].orientation = Rotation::quarter;
    rig.settings.outputs = {{.name = "hdmi-a-1", .rotation = Rotation::none}, {.rotation = Rotation::half}};
    rig.run();
    CHECK(rig.info().rotation == Rotation::none);
}

TEST_CASE("the driver's pitch is used, and its padding is left alone") {
    DrmRig rig({376, 96});
    rig.card.pitch_step = 256;
    rig.move_box();
    rig.move_box();
    CHECK(rig.display->outputs()[0]->buffers()[0].pitch == 1536);
    CHECK(rig.front_is_exact());
    CHECK(rig.shows_scene());
}

TEST_CASE("a panel with one format gets its bytes in that order") {
    const auto last_pixel = [](std::uint32_t fourcc, const char* colour) {
        DrmRig rig;
        rig.card.fourccs = {DRM_FORMAT_NV12, fourcc};
        rig.show(std::string("background ") + colour);
        const std::vector<std::byte>& panel = rig.card.crtcs[1].panel;
        std::vector<int> bytes;
        for (auto at = panel.end() - panel.size() / (100 * 70); at != panel.end(); ++at)
            bytes.push_back(static_cast<int>(*at));
        return bytes;
    };
    CHECK(last_pixel(DRM_FORMAT_BGRA8888, "#102030") == std::vector{0xff, 0x10, 0x20, 0x30});
    CHECK(last_pixel(DRM_FORMAT_ABGR8888, "#102030") == std::vector{0x10, 0x20, 0x30, 0xff});
    CHECK(last_pixel(DRM_FORMAT_RGB565, "#ff0000") == std::vector{0x00, 0xf8});
    CHECK(last_pixel(DRM_FORMAT_RGB565, "#00ff00") == std::vector{0xe0, 0x07});
}

TEST_CASE("frames go on after a flip that never reports") {
    DrmRig rig;
    const bool stuck = GENERATE(false, true);
    (stuck ? rig.card.flips_never_end : rig.card.loses_flip_events) = true;
    rig.move_box();
    rig.card.flips_never_end = rig.card.loses_flip_events = false;
    rig.move_box();
    CHECK(rig.card.flips == 1);
    rig.run(1s);
    CHECK(rig.shows_scene());
    CHECK(rig.card.modesets == (stuck ? 2 : 1));
}

TEST_CASE("a flip refused as busy keeps its damage") {
    DrmRig rig;
    rig.move_box();
    rig.card.flip_error = EBUSY;
    for (int i = 0; i < 3; ++i) rig.move_box();
    CHECK_FALSE(rig.shows_scene());
    rig.card.flip_error = 0;
    rig.run();
    CHECK(rig.shows_scene());
    CHECK(rig.card.modesets == 1);
}

TEST_CASE("a card that cannot flip is drawn on directly") {
    DrmRig rig;
    SECTION("no memory at the flip") {
        rig.card.flip_error = ENOMEM;
    }
    SECTION("no flips at all") {
        rig.card.flip_error = EINVAL;
    }
    SECTION("no memory for a second buffer") {
        rig.card.video_memory = 448 * 70;
    }
    for (int i = 0; i < 3; ++i) {
        rig.move_box();
        CHECK(rig.shows_scene());
    }
    CHECK(rig.card.buffers == 1);
}

TEST_CASE("a screen that is off takes no flips, and comes on with the latest scene") {
    DrmRig rig;
    rig.move_box();
    rig.display->outputs()[0]->set_power(false);
    for (int i = GENERATE(0, 1, 2); i > 0; --i) rig.move_box();
    rig.uevent();
    CHECK_FALSE(rig.card.crtcs[1].active);
    CHECK(rig.card.flips == 1);
    rig.display->outputs()[0]->set_power(true);
    rig.run();
    CHECK(rig.shows_scene());
    CHECK(rig.front_is_exact());
}

TEST_CASE("a screen that was taken from us is set in full once it is free") {
    DrmRig rig;
    rig.move_box();
    rig.card.held_by_another = true;
    rig.card.crtcs[1] = {};
    rig.move_box();
    rig.card.held_by_another = false;
    rig.run(2s);
    CHECK(rig.shows_scene());
}

TEST_CASE("a card that offers only a palette is given one, and gets its own back") {
    DrmRig rig;
    rig.card.fourccs = {DRM_FORMAT_C8};
    const ColorMap found(std::array{Color{1, 2, 3}});
    rig.card.colors[1] = found;
    rig.display = open_drm(rig.settings, rig.machine);
    REQUIRE(rig.info().format == PixelFormat::c8);
    rig.display->outputs()[0]->set_palette(std::array{Color{}, Color{255, 0, 128}});
    CHECK(rig.card.colors[1].red[1] == 0xffff);
    CHECK(rig.card.colors[1].blue[1] == 0x8080);
    rig.display.reset();
    CHECK(rig.card.colors[1] == found);
}

}  // namespace scanfill::test
