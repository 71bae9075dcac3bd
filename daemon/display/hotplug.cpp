#include "daemon/display/hotplug.hpp"

#include <spdlog/spdlog.h>

#include <cerrno>

namespace scanfill {

Hotplug::Monitor Hotplug::open_monitor(const char* source) const {
    Monitor monitor(udev_monitor_new_from_netlink(context_.get(), source));
    if (!monitor) return {};
    for (const char* const subsystem : {"drm", "graphics"}) {
        udev_monitor_filter_add_match_subsystem_devtype(monitor.get(), subsystem, nullptr);
    }
    if (udev_monitor_enable_receiving(monitor.get()) < 0) return {};
    return monitor;
}

void Hotplug::listen() {
    context_.reset(udev_new());
    kernel_ = open_monitor("kernel");
    udevd_ = open_monitor("udev");
    if (!kernel_) spdlog::warn("cannot listen to udev, so a screen that is plugged in later will stay dark");
}

bool Hotplug::drain() {
    bool heard = false;
    for (udev_monitor* const monitor : {kernel_.get(), udevd_.get()}) {
        if (monitor == nullptr) continue;
        while (COwner<udev_device, udev_device_unref>(udev_monitor_receive_device(monitor))) heard = true;
        if (errno == ENOBUFS) heard = true;  // events were lost
    }
    return heard;
}

}  // namespace scanfill
