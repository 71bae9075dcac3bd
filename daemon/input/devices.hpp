// What the kernel and udev say of input devices.
#pragma once

#include <libudev.h>

#include <string>
#include <vector>

#include "daemon/system/c_owner.hpp"

namespace scanfill {

using Udev = COwner<udev, udev_unref>;

struct DeviceNode {
    std::string path;
    std::string name;
    std::string seat;
    std::vector<std::string> kinds;  // such as "touchscreen"
    bool known_to_udev = false;      // libinput passes over the others without a word
};

inline constexpr std::string_view no_udev_advice =
    "udev's database is missing, so no input device can be used; start udev, or mount /run/udev in a container";

// Opens none of them.
std::vector<DeviceNode> list_device_nodes(udev* context);

// Whether there are devices, and udev knows none of them.
bool lacks_udev_database(const std::vector<DeviceNode>& nodes);

// Both take an open event device.
std::string device_name(int fd);
// Whether it has Enter, a letter or a digit, which a power button or a lid switch has not.
bool can_type(int fd);

}  // namespace scanfill
