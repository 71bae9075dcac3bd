#include "daemon/input/devices.hpp"

#include <linux/input.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <array>
#include <climits>

namespace scanfill {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 7> kind_properties{{{"ID_INPUT_TOUCHSCREEN", "touchscreen"},
                                                                              {"ID_INPUT_TABLET", "tablet"},
                                                                              {"ID_INPUT_TOUCHPAD", "touchpad"},
                                                                              {"ID_INPUT_MOUSE", "pointer"},
                                                                              {"ID_INPUT_KEYBOARD", "keyboard"},
                                                                              {"ID_INPUT_KEY", "keys"},
                                                                              {"ID_INPUT_SWITCH", "switch"}}};

std::string text_or(const char* text, const char* fallback) {
    return text != nullptr ? text : fallback;
}

DeviceNode describe_node(udev_device* device) {
    udev_device* const parent = udev_device_get_parent(device);
    DeviceNode node{.path = text_or(udev_device_get_devnode(device), ""),
                    .name = text_or(parent != nullptr ? udev_device_get_sysattr_value(parent, "name") : nullptr, ""),
                    .seat = text_or(udev_device_get_property_value(device, "ID_SEAT"), "seat0"),
                    .known_to_udev = udev_device_get_property_value(device, "ID_INPUT") != nullptr};
    for (const auto& [property, kind] : kind_properties) {
        if (udev_device_get_property_value(device, property) != nullptr) node.kinds.emplace_back(kind);
    }
    return node;
}

}  // namespace

std::vector<DeviceNode> list_device_nodes(udev* context) {
    const COwner<udev_enumerate, udev_enumerate_unref> search(udev_enumerate_new(context));
    udev_enumerate_add_match_subsystem(search.get(), "input");
    udev_enumerate_add_match_sysname(search.get(), "event*");
    udev_enumerate_scan_devices(search.get());
    std::vector<DeviceNode> nodes;
    for (udev_list_entry* entry = udev_enumerate_get_list_entry(search.get()); entry != nullptr;
         entry = udev_list_entry_get_next(entry)) {
        const COwner<udev_device, udev_device_unref> device(
            udev_device_new_from_syspath(context, udev_list_entry_get_name(entry)));
        if (device) nodes.push_back(describe_node(device.get()));
    }
    return nodes;
}

bool lacks_udev_database(const std::vector<DeviceNode>& nodes) {
    return !nodes.empty() && std::ranges::none_of(nodes, &DeviceNode::known_to_udev);
}

std::string device_name(int fd) {
    std::array<char, 256> name{};
    ioctl(fd, EVIOCGNAME(name.size() - 1), name.data());
    return name.data();
}

bool can_type(int fd) {
    std::array<unsigned long, KEY_CNT / LONG_BIT> keys{};
    ioctl(fd, EVIOCGBIT(EV_KEY, sizeof keys), keys.data());
    constexpr std::array typing_keys{KEY_ENTER, KEY_KPENTER, KEY_A, KEY_1, KEY_KP1};
    return std::ranges::any_of(typing_keys,
                               [&](int key) { return (keys[key / LONG_BIT] >> key % LONG_BIT & 1U) != 0; });
}

}  // namespace scanfill
