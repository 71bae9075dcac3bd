#pragma once

#include "daemon/app/display_status.hpp"
#include "daemon/app/interaction.hpp"
#include "tests/scene/client.hpp"

namespace scanfill {

// Devices whose input a test makes up.
struct FakeDevices {
    bool active = false;
    InputSink sink;

    OpenInput opener() {
        struct Source final : InputSource {
            explicit Source(bool& flag) : active(&flag) {}
            void set_active(bool on) override { *active = on; }
            bool* active;
        };
        return [this](InputSink given) {
            sink = std::move(given);
            return std::make_unique<Source>(active);
        };
    }
};

// An Interaction on fake devices, with one subscriber. The screen starts as 400x200.
struct Kiosk : SharedScene {
    using Lines = std::vector<std::string>;
    static constexpr DeviceId device{1};

    explicit Kiosk(const std::string& types, const InputSettings& settings = {}, const std::string& backend = "drm")
        : interaction(loop, scene, limits, workers, settings,
                      {.switch_terminal = [this](int number) { terminal = number; }}, devices.opener()) {
        status = {.backend = backend,
                  .outputs = {{{.name = "A", .size = {400, 200}}, {.size = {400, 200}, .name = "A"}}}};
        interaction.set_display(status);
        subscription = interaction.subscribe(parse_command("subscribe " + types, limits).value(),
                                             [this](std::string_view line) { heard.emplace_back(line); });
    }

    void touch(Phase phase, Point share = {}, int finger = 0, const std::string& output = {}) const {
        devices.sink(TouchInput{device, finger, phase, share, output});
    }
    void tap(Point share, const std::string& output = {}) const {
        touch(Phase::press, share, 0, output);
        touch(Phase::lift);
    }

    // The JSON of the events since the last call.
    Lines events() {
        for (std::string& line : heard) line = line.substr(6, line.size() - 7);
        return std::exchange(heard, {});
    }

    Scene shown() {
        Scene fork = scene.fork();
        interaction.decorate(fork);
        return fork;
    }

    EventLoop loop;
    Limits limits;
    Workers workers;
    FakeDevices devices;
    Interaction interaction;
    DisplayStatus status;
    Subscription subscription;
    Lines heard;
    int terminal = 0;
};

}  // namespace scanfill
