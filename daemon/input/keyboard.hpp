#pragma once

#include <xkbcommon/xkbcommon.h>

#include <chrono>
#include <map>
#include <optional>
#include <tl/expected.hpp>

#include "daemon/input/settings.hpp"
#include "daemon/input/source.hpp"
#include "daemon/system/c_owner.hpp"

namespace scanfill {

// What a key of that XKB name types, or nothing if no key has it. The name's case counts only where it has to.
std::optional<KeyInput> key_named(const std::string& name);

// The number of the terminal that Ctrl+Alt and a function key ask for, if this is such a key.
std::optional<int> terminal_asked_by(const KeyInput& key);

// Gives key codes their meaning. All keyboards have one layout, and each has its own Shift and Caps Lock.
class Keyboards {
public:
    using Time = std::chrono::steady_clock::time_point;
    static constexpr std::chrono::milliseconds repeat_delay{500};
    static constexpr std::chrono::milliseconds repeat_period{40};

    // Reads the layout from disk, which takes milliseconds.
    static tl::expected<Keyboards, std::string> load(const InputSettings& settings);

    // `code` is the kernel's, such as KEY_A. Gives nothing for a code with no meaning.
    std::optional<KeyInput> press(DeviceId device, std::uint32_t code, Time now);
    void release(DeviceId device, std::uint32_t code);
    void forget(DeviceId device);

    // When the key that is held is next due, and that key if it is due by now.
    std::optional<Time> next_repeat() const { return held_ ? std::optional(held_->due) : std::nullopt; }
    std::optional<KeyInput> repeat(Time now);

private:
    struct Held {
        DeviceId device{};
        xkb_keycode_t key = 0;
        Time due;
    };

    explicit Keyboards(xkb_keymap* keymap) : keymap_(keymap) {}
    xkb_state* state_of(DeviceId device);
    std::optional<KeyInput> meaning(DeviceId device, xkb_keycode_t key);

    COwner<xkb_keymap, xkb_keymap_unref> keymap_;
    std::map<DeviceId, COwner<xkb_state, xkb_state_unref>> states_;
    std::optional<Held> held_;
};

}  // namespace scanfill
