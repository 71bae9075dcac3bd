// The real DRM display, swapchain and stage over a fake machine, on its clock.
#pragma once

#include <list>

#include "core/scene/stage.hpp"
#include "daemon/display/swapchain.hpp"
#include "tests/display/fake_drm.hpp"

namespace scanfill::test {

inline constexpr Size rig_size{100, 70};

class DrmRig {
public:
    // Starts with "card0", whose HDMI-A-1 has one mode. Change the machine and the settings before the first `run`.
    explicit DrmRig(Size size = rig_size);

    // Draws a scene on every screen, opening the display if need be, until nothing is due in the next 100 ms.
    void show(std::string scene);
    // The same with the scene as it is.
    void run(std::chrono::milliseconds quiet = std::chrono::milliseconds(100));
    void move_box();
    void uevent();

    const OutputInfo& info(std::size_t output = 0) const { return display->outputs()[output]->info(); }
    std::vector<std::string> names() const;
    // Whether the CRTC is on and its panel holds a full redraw of the scene, made as that output has it.
    bool shows_scene(const FakeCrtc& crtc, std::size_t output = 0);
    bool shows_scene() { return display->outputs().size() == 1 && shows_scene(card.crtcs[1]); }
    // Whether the first output's buffer on show holds that too, with the padding as it was.
    bool front_is_exact();

    FakeMachine machine;
    FakeDevice& card = machine.devices["card0"];
    DisplaySettings settings;
    std::unique_ptr<Display> display;

private:
    struct Screen {
        explicit Screen(std::shared_ptr<Output> shared);

        std::shared_ptr<Output> output;
        Swapchain chain{*output};
        Stage stage;
        int staged = 0;
    };

    std::optional<Display::Time> step();
    std::vector<std::byte> redraw(const OutputInfo& output, std::size_t pitch);

    std::list<Screen> screens_;
    Crew crew_{1};
    std::string scene_;
    int serial_ = 0;
};

}  // namespace scanfill::test
