// Finding screens, and following them as they come and go.
#include "daemon/display/drm_display.hpp"
#include "tests/display/drm_rig.hpp"
#include "tests/support/catch.hpp"

namespace scanfill::test {

using namespace std::chrono_literals;
using Names = std::vector<std::string>;

TEST_CASE("a card that only renders is passed over, and an empty one is lit later") {
    DrmRig rig;
    FakeDevice& second = rig.machine.devices["card1"];
    std::swap(second.connectors, rig.card.connectors);
    second.connectors[0].status = DRM_MODE_DISCONNECTED;
    rig.move_box();
    CHECK(rig.names().empty());
    CHECK(second.times_open == 0);
    CHECK_FALSE(rig.display->next_wake());

    second.connectors[0].status = DRM_MODE_CONNECTED;
    rig.uevent();
    REQUIRE(rig.names() == Names{"HDMI-A-1"});
    CHECK(rig.shows_scene(second.crtcs[1]));
}

TEST_CASE("a screen unplugged with a flip pending shows the scene when it returns") {
    DrmRig rig;
    rig.card.flips_never_end = true;
    rig.move_box();
    const std::shared_ptr<Output> dead = rig.display->outputs()[0];
    REQUIRE(dead->flipping());
    rig.card.connectors[0].status = DRM_MODE_DISCONNECTED;
    rig.uevent();
    CHECK(rig.names().empty());
    CHECK(rig.card.buffers == 0);
    dead->buffers()[1].pixels[0] = {};
    CHECK(dead->present(1, {}) == Presented::failed);

    rig.move_box();
    rig.card.flips_never_end = false;
    rig.card.connectors[0].status = DRM_MODE_CONNECTED;
    rig.uevent();
    CHECK(rig.shows_scene());
}

TEST_CASE("a waking television ends at 1080p, with or without a uevent") {
    DrmRig rig;
    std::vector<DrmMode>& modes = rig.card.connectors[0].modes;
    modes.assign(GENERATE(0, 1), fake_mode({1024, 768}, false));
    rig.move_box();
    CHECK(rig.names().size() == modes.size());
    rig.run(2s);
    modes = {fake_mode({1024, 768}, false), fake_mode({1920, 1080})};
    GENERATE(true, false) ? rig.uevent() : rig.run(2s);
    REQUIRE(rig.shows_scene());
    CHECK(rig.info().size == Size{1920, 1080});
    CHECK_FALSE(rig.display->next_wake());
}

TEST_CASE("a screen that never gives modes is not probed for ever") {
    DrmRig rig;
    rig.card.connectors[0].modes.clear();
    rig.run(1h);
    CHECK(rig.card.probes == 6);
}

TEST_CASE("a uevent disturbs a screen only if its link has failed") {
    DrmRig rig;
    rig.move_box();
    const std::shared_ptr<Output> output = rig.display->outputs()[0];
    rig.uevent();
    CHECK(rig.card.modesets == 1);
    rig.card.connectors[0].link_failed = true;
    rig.uevent();
    CHECK_FALSE(rig.card.connectors[0].link_failed);
    CHECK(rig.display->outputs()[0] == output);
    CHECK(rig.shows_scene());
}

TEST_CASE("a mode or format that fails is stepped down from, once") {
    DrmRig rig;
    rig.card.connectors[0].modes.push_back(fake_mode({50, 35}, false));
    rig.card.fourccs.push_back(DRM_FORMAT_RGB565);
    const bool short_of_memory = GENERATE(false, true);
    if (short_of_memory) {
        rig.card.video_memory = 256 * 70;
    } else {
        rig.card.widest_mode = 99;
    }
    rig.move_box();
    rig.uevent();
    REQUIRE(rig.shows_scene());
    CHECK(rig.info().size == (short_of_memory ? rig_size : Size{50, 35}));
    CHECK(rig.info().format == (short_of_memory ? PixelFormat::rgb565 : PixelFormat::xrgb8888));
    CHECK(rig.card.modesets == 1);
}

TEST_CASE("a card that vanishes is closed, and found under its new number") {
    DrmRig rig;
    rig.move_box();
    rig.card.gone = true;
    const bool told = GENERATE(true, false);
    told ? rig.uevent() : rig.move_box();
    CHECK(rig.names().empty());
    CHECK(rig.card.times_open == 0);

    FakeDevice& again = rig.machine.devices["card1"] = {.connectors = rig.card.connectors};
    told ? rig.uevent() : rig.run(2s);
    REQUIRE(rig.names().size() == 1);
    CHECK(rig.shows_scene(again.crtcs[1]));
}

TEST_CASE("a card that another program holds is waited for") {
    DrmRig rig;
    rig.card.held_by_another = true;
    rig.move_box();
    rig.run(5min);
    CHECK(rig.card.probes == 0);
    rig.card.held_by_another = false;
    rig.run(1s);
    CHECK(rig.shows_scene());
    CHECK_FALSE(rig.display->next_wake());
}

TEST_CASE("a connector of unknown status is lit when none is connected, or when it is asked for") {
    DrmRig rig;
    DrmConnector& composite =
        rig.machine.devices["card1"].connectors.emplace_back(fake_connector(11, "TV-1", {fake_mode(rig_size)}));
    composite.status = DRM_MODE_UNKNOWNCONNECTION;
    SECTION("by default") {
        rig.run();
        CHECK(rig.names() == Names{"HDMI-A-1"});
        rig.card.connectors[0].status = DRM_MODE_DISCONNECTED;
        rig.uevent();
        CHECK(rig.names() == Names{"TV-1"});
    }
    SECTION("asked for") {
        rig.settings.outputs = {{.name = "TV-1", .enabled = true}};
        rig.run();
        CHECK(rig.names() == Names{"HDMI-A-1", "TV-1"});
    }
}

TEST_CASE("screens on several cards are lit at once, each in its own way") {
    DrmRig rig;
    rig.card.connectors.push_back(fake_connector(11, "DSI-1", {fake_mode({48, 80})}));
    rig.card.connectors[1].crtcs = {1};
    FakeDevice& spi =
        rig.machine.devices["card1"] = {{fake_connector(10, "SPI-1", {fake_mode({64, 64})})}, {DRM_FORMAT_RGB565}};
    rig.settings.outputs = {{.name = "DSI-1", .rotation = Rotation::quarter}, {.name = "SPI-1", .crtc = 1}};
    rig.move_box();
    rig.move_box();
    REQUIRE(rig.names() == Names{"HDMI-A-1", "DSI-1", "SPI-1"});
    CHECK(rig.info(1).rotation == Rotation::quarter);
    CHECK(rig.shows_scene(rig.card.crtcs[2], 0));
    CHECK(rig.shows_scene(rig.card.crtcs[1], 1));
    CHECK(rig.shows_scene(spi.crtcs[2], 2));

    rig.card.connectors[1].status = DRM_MODE_DISCONNECTED;
    rig.uevent();
    CHECK(rig.names() == Names{"HDMI-A-1", "SPI-1"});
    CHECK(rig.card.modesets == 2);
    CHECK_FALSE(rig.card.crtcs[1].active);
}

TEST_CASE("a console cloned on one CRTC is taken apart, and put back at the end") {
    DrmRig rig;
    rig.card.connectors.push_back(fake_connector(11, "VGA-1", {fake_mode(rig_size)}));
    rig.card.crtcs[1] = {{.crtc = 1, .framebuffer = console_framebuffer, .connectors = {10, 11}}, true};
    const bool second = GENERATE(true, false);
    rig.settings.outputs = {{.name = "VGA-1", .enabled = second}};
    rig.move_box();
    REQUIRE(rig.names().size() == (second ? 2 : 1));
    CHECK(rig.shows_scene(rig.card.crtcs[1]));
    CHECK(rig.card.crtcs[2].active == second);

    rig.display.reset();
    CHECK(rig.card.crtcs[1].scanout.framebuffer == console_framebuffer);
    CHECK(rig.card.crtcs[1].scanout.connectors == std::vector<std::uint32_t>{10, 11});
    CHECK_FALSE(rig.card.crtcs[2].active);
    CHECK(rig.card.times_open == 0);
    CHECK(rig.card.buffers == 0);
}

TEST_CASE("the probe says what would be shown, and why the rest stays dark") {
    DrmRig rig;
    rig.card.connectors.push_back(fake_connector(11, "DP-1", {}));
    rig.card.connectors.push_back({.id = 12, .name = "DP-2"});
    rig.machine.devices["card1"] = {};
    CHECK(probe_drm({}, rig.machine) == R"(card0: fake, atomic
  HDMI-A-1: would show 100x70@60 in xrgb8888 on CRTC 0, rotated by 0
    modes: 100x70@60 (preferred)
    CRTCs: 0 1
  DP-1: stays dark: the screen offers no modes; it may be asleep
  DP-2: stays dark: no screen is plugged in
  CRTC 0 formats: xrgb8888
  CRTC 1 formats: xrgb8888
card1
  stays dark: the card has no connectors
)");
    CHECK(rig.card.modesets == 0);
    rig.card.held_by_another = true;
    CHECK(probe_drm({}, rig.machine).find("stays dark: another program holds the screen") != std::string::npos);
}

}  // namespace scanfill::test
