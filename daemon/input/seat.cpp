#include "daemon/input/seat.hpp"

#include <fcntl.h>
#include <linux/input.h>
#include <spdlog/spdlog.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <system_error>

namespace scanfill {
namespace {

DeviceId new_device_id() {
    static std::atomic<std::uint32_t> count = 0;
    return DeviceId{++count};
}

std::optional<Keyboards> load_keyboards(const InputSettings& settings) {
    auto loaded = Keyboards::load(settings).or_else([](const std::string& error) {
        spdlog::error("{}; trying the default layout", error);
        return Keyboards::load({});
    });
    return loaded ? std::optional(std::move(*loaded)) : std::nullopt;
}

// libinput gives a position only for a press or a move.
TouchInput finger_input(libinput_event* event, Phase phase, DeviceId device, const std::string& output) {
    libinput_event_touch* const touch = libinput_event_get_touch_event(event);
    TouchInput input{.device = device, .finger = libinput_event_touch_get_slot(touch), .phase = phase};
    if (phase == Phase::press || phase == Phase::move) {
        input.at = {libinput_event_touch_get_x_transformed(touch, 1), libinput_event_touch_get_y_transformed(touch, 1)};
        input.output = output;
    }
    return input;
}

// A pen is a finger for as long as its tip is down.
std::optional<InputEvent> pen_input(libinput_event* event, DeviceId device, const std::string& output) {
    libinput_event_tablet_tool* const pen = libinput_event_get_tablet_tool_event(event);
    const bool is_down = libinput_event_tablet_tool_get_tip_state(pen) == LIBINPUT_TABLET_TOOL_TIP_DOWN;
    const bool is_change = libinput_event_get_type(event) == LIBINPUT_EVENT_TABLET_TOOL_TIP;
    if (!is_down && !is_change) return std::nullopt;
    const Phase while_down = is_change ? Phase::press : Phase::move;
    return TouchInput{.device = device,
                      .phase = is_down ? while_down : Phase::lift,
                      .at = {libinput_event_tablet_tool_get_x_transformed(pen, 1),
                             libinput_event_tablet_tool_get_y_transformed(pen, 1)},
                      .output = output};
}

std::optional<InputEvent> pointer_input(libinput_event* event, DeviceId device, const std::string& output) {
    libinput_event_pointer* const pointer = libinput_event_get_pointer_event(event);
    if (libinput_event_get_type(event) == LIBINPUT_EVENT_POINTER_MOTION) {
        return MouseInput{{libinput_event_pointer_get_dx(pointer), libinput_event_pointer_get_dy(pointer)}};
    }
    if (libinput_event_get_type(event) == LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE) {
        return PointerInput{{libinput_event_pointer_get_absolute_x_transformed(pointer, 1),
                             libinput_event_pointer_get_absolute_y_transformed(pointer, 1)},
                            output};
    }
    if (libinput_event_pointer_get_button(pointer) != BTN_LEFT) return std::nullopt;
    return ButtonInput{device, libinput_event_pointer_get_button_state(pointer) == LIBINPUT_BUTTON_STATE_PRESSED};
}

}  // namespace

Seat::Seat(InputSettings settings) : settings_(std::move(settings)), keyboards_(load_keyboards(settings_)) {
    static constexpr libinput_interface files{
        .open_restricted = [](const char* path, int flags,
                              void* self) { return static_cast<const Seat*>(self)->open_device(path, flags); },
        .close_restricted = [](int fd, void*) { close(fd); }};
    if (lacks_udev_database(list_device_nodes(udev_.get()))) spdlog::warn("{}", no_udev_advice);
    context_.reset(libinput_udev_create_context(&files, this, udev_.get()));
    if (!context_ || libinput_udev_assign_seat(context_.get(), settings_.seat.c_str()) != 0) {
        spdlog::error("cannot watch {} for input devices", settings_.seat);
        context_.reset();
    }
}

// Gives a descriptor, or a negative errno.
int Seat::open_device(const char* path, int flags) const {
    const int fd = open(path, flags | O_CLOEXEC);
    if (fd < 0) {
        const int cause = errno;
        spdlog::warn("cannot open {}: {}{}", path, std::generic_category().message(cause),
                     cause == EACCES ? "; add this user to the group input" : "");
        return -cause;
    }
    const std::string name = device_name(fd);
    if (!settings_.for_device(name).enabled) {
        close(fd);
        return -ENODEV;
    }
    if (settings_.grab && can_type(fd) && ioctl(fd, EVIOCGRAB, 1) != 0) {
        spdlog::warn(R"(another program has grabbed "{}", so its keys will not arrive)", name);
    }
    return fd;
}

void Seat::add(libinput_device* handle) {
    const char* const name = libinput_device_get_name(handle);
    InputDeviceSettings own = settings_.for_device(name);
    if (const char* const output = libinput_device_get_output_name(handle); own.output.empty() && output != nullptr) {
        own.output = output;
    }
    if (own.calibration && libinput_device_config_calibration_has_matrix(handle) != 0) {
        // Setting a matrix replaces the one from udev.
        Calibration from_udev{};
        libinput_device_config_calibration_get_default_matrix(handle, from_udev.data());
        libinput_device_config_calibration_set_matrix(handle, chain(from_udev, *own.calibration).data());
    }
    libinput_device_config_tap_set_enabled(handle, LIBINPUT_CONFIG_TAP_ENABLED);
    devices_[handle] = {new_device_id(), own.output};
    spdlog::info(R"(input from "{}")", name);
}

std::vector<InputEvent> Seat::read() {
    std::vector<InputEvent> inputs;
    if (!context_) return inputs;
    libinput_dispatch(context_.get());
    while (const COwner<libinput_event, libinput_event_destroy> event{libinput_get_event(context_.get())}) {
        if (std::optional<InputEvent> input = translate(event.get())) inputs.push_back(std::move(*input));
    }
    if (auto again = keyboards_ ? keyboards_->repeat(std::chrono::steady_clock::now()) : std::nullopt) {
        inputs.emplace_back(std::move(*again));
    }
    return inputs;
}

std::vector<InputEvent> Seat::farewells() const {
    std::vector<InputEvent> inputs;
    inputs.reserve(devices_.size());
    for (const auto& [handle, device] : devices_) inputs.emplace_back(DeviceGone{device.id});
    return inputs;
}

std::optional<InputEvent> Seat::translate(libinput_event* event) {
    libinput_device* const handle = libinput_event_get_device(event);
    const libinput_event_type type = libinput_event_get_type(event);
    if (type == LIBINPUT_EVENT_DEVICE_ADDED) add(handle);
    const auto& [id, output] = devices_[handle];
    switch (type) {
        case LIBINPUT_EVENT_TOUCH_DOWN: return finger_input(event, Phase::press, id, output);
        case LIBINPUT_EVENT_TOUCH_MOTION: return finger_input(event, Phase::move, id, output);
        case LIBINPUT_EVENT_TOUCH_UP: return finger_input(event, Phase::lift, id, output);
        case LIBINPUT_EVENT_TOUCH_CANCEL: return finger_input(event, Phase::cancel, id, output);
        case LIBINPUT_EVENT_TABLET_TOOL_AXIS:
        case LIBINPUT_EVENT_TABLET_TOOL_TIP: return pen_input(event, id, output);
        case LIBINPUT_EVENT_POINTER_MOTION:
        case LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE:
        case LIBINPUT_EVENT_POINTER_BUTTON: return pointer_input(event, id, output);
        case LIBINPUT_EVENT_KEYBOARD_KEY: return translate_key(libinput_event_get_keyboard_event(event), id);
        case LIBINPUT_EVENT_DEVICE_REMOVED: {
            const DeviceGone gone{id};
            if (keyboards_) keyboards_->forget(id);
            devices_.erase(handle);
            return gone;
        }
        default: return std::nullopt;
    }
}

std::optional<InputEvent> Seat::translate_key(libinput_event_keyboard* event, DeviceId device) {
    if (!keyboards_) return std::nullopt;
    const std::uint32_t code = libinput_event_keyboard_get_key(event);
    if (libinput_event_keyboard_get_key_state(event) == LIBINPUT_KEY_STATE_PRESSED) {
        return keyboards_->press(device, code, std::chrono::steady_clock::now());
    }
    keyboards_->release(device, code);
    return std::nullopt;
}

}  // namespace scanfill
