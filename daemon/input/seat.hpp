#pragma once

#include <libinput.h>

#include <map>
#include <vector>

#include "daemon/input/devices.hpp"
#include "daemon/input/keyboard.hpp"

namespace scanfill {

// The open devices of one seat, through libinput. Making, reading and destroying it can each wait on drivers.
class Seat {
public:
    // Failures are logged, and leave it with fewer devices or none.
    explicit Seat(InputSettings settings);
    Seat(const Seat&) = delete;
    Seat& operator=(const Seat&) = delete;
    ~Seat() = default;

    // Call `read` at the start, whenever the descriptor is readable, and at that time.
    int fd() const { return context_ ? libinput_get_fd(context_.get()) : -1; }
    std::optional<Keyboards::Time> next_wake() const { return keyboards_ ? keyboards_->next_repeat() : std::nullopt; }
    std::vector<InputEvent> read();

    // A DeviceGone for each device.
    std::vector<InputEvent> farewells() const;

private:
    struct Device {
        DeviceId id{};
        std::string output;
    };

    int open_device(const char* path, int flags) const;
    void add(libinput_device* handle);
    std::optional<InputEvent> translate(libinput_event* event);
    std::optional<InputEvent> translate_key(libinput_event_keyboard* event, DeviceId device);

    InputSettings settings_;
    std::optional<Keyboards> keyboards_;
    std::map<libinput_device*, Device> devices_;
    Udev udev_{udev_new()};
    COwner<libinput, libinput_unref> context_;
};

}  // namespace scanfill
