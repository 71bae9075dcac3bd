#include "daemon/input/keyboard.hpp"

#include <fmt/core.h>

#include <array>

namespace scanfill {
namespace {

// XKB numbers keys as X11 did.
constexpr xkb_keycode_t kernel_to_xkb = 8;

// Barcodes use the tab and the group and record separators between their fields.
bool is_typed(std::uint32_t character) {
    const bool is_control = character < ' ' || character == 0x7f;
    return !is_control || character == '\t' || character == 0x1d || character == 0x1e;
}

KeyInput key_input(DeviceId device, xkb_keysym_t symbol, std::uint32_t character) {
    std::array<char, 64> name{};
    xkb_keysym_get_name(symbol, name.data(), name.size());
    std::array<char, 8> text{};
    if (is_typed(character)) {
        xkb_keysym_to_utf8(xkb_utf32_to_keysym(character), text.data(), text.size());
    }
    return {.device = device, .name = name.data(), .text = text.data()};
}

}  // namespace

std::optional<KeyInput> key_named(const std::string& name) {
    for (const xkb_keysym_flags flags : {XKB_KEYSYM_NO_FLAGS, XKB_KEYSYM_CASE_INSENSITIVE}) {
        if (const xkb_keysym_t symbol = xkb_keysym_from_name(name.c_str(), flags); symbol != XKB_KEY_NoSymbol) {
            return key_input(DeviceId::injected, symbol, xkb_keysym_to_utf32(symbol));
        }
    }
    return std::nullopt;
}

std::optional<int> terminal_asked_by(const KeyInput& key) {
    const xkb_keysym_t symbol = xkb_keysym_from_name(key.name.c_str(), XKB_KEYSYM_NO_FLAGS);
    if (symbol < XKB_KEY_XF86Switch_VT_1 || symbol > XKB_KEY_XF86Switch_VT_12) return std::nullopt;
    return static_cast<int>(symbol - XKB_KEY_XF86Switch_VT_1) + 1;
}

tl::expected<Keyboards, std::string> Keyboards::load(const InputSettings& settings) {
    const COwner<xkb_context, xkb_context_unref> context(xkb_context_new(XKB_CONTEXT_NO_FLAGS));
    if (!context) return tl::unexpected<std::string>("no keyboard layouts were found; install xkb-data");
    xkb_context_set_log_level(context.get(), XKB_LOG_LEVEL_CRITICAL);
    const xkb_rule_names names{
        .layout = settings.layout.c_str(), .variant = settings.variant.c_str(), .options = settings.options.c_str()};
    xkb_keymap* const keymap = xkb_keymap_new_from_names(context.get(), &names, XKB_KEYMAP_COMPILE_NO_FLAGS);
    if (keymap == nullptr) {
        return tl::unexpected(
            fmt::format(R"(there is no keyboard layout "{}" with variant "{}"; see xkeyboard-config(7))",
                        settings.layout, settings.variant));
    }
    return Keyboards(keymap);
}

std::optional<KeyInput> Keyboards::press(DeviceId device, std::uint32_t code, Time now) {
    const xkb_keycode_t key = code + kernel_to_xkb;
    std::optional<KeyInput> input = meaning(device, key);
    xkb_state_update_key(state_of(device), key, XKB_KEY_DOWN);
    if (input && xkb_keymap_key_repeats(keymap_.get(), key) != 0) held_ = Held{device, key, now + repeat_delay};
    return input;
}

void Keyboards::release(DeviceId device, std::uint32_t code) {
    const xkb_keycode_t key = code + kernel_to_xkb;
    xkb_state_update_key(state_of(device), key, XKB_KEY_UP);
    if (held_ && held_->device == device && held_->key == key) held_.reset();
}

void Keyboards::forget(DeviceId device) {
    states_.erase(device);
    if (held_ && held_->device == device) held_.reset();
}

std::optional<KeyInput> Keyboards::repeat(Time now) {
    if (!held_ || now < held_->due) return std::nullopt;
    held_->due = now + repeat_period;
    std::optional<KeyInput> input = meaning(held_->device, held_->key);
    if (input) input->repeat = true;
    return input;
}

xkb_state* Keyboards::state_of(DeviceId device) {
    auto& state = states_[device];
    if (!state) {
        state.reset(xkb_state_new(keymap_.get()));
        // A number pad is there for its digits.
        const xkb_mod_index_t num_lock = xkb_keymap_mod_get_index(keymap_.get(), XKB_MOD_NAME_NUM);
        xkb_state_update_mask(state.get(), 0, 0, 1U << num_lock, 0, 0, 0);
    }
    return state.get();
}

std::optional<KeyInput> Keyboards::meaning(DeviceId device, xkb_keycode_t key) {
    xkb_state* const state = state_of(device);
    const xkb_keysym_t symbol = xkb_state_key_get_one_sym(state, key);
    if (symbol == XKB_KEY_NoSymbol) return std::nullopt;
    return key_input(device, symbol, xkb_state_key_get_utf32(state, key));
}

}  // namespace scanfill
