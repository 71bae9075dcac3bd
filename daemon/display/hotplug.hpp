#pragma once

#include <libudev.h>

#include "daemon/system/c_owner.hpp"

namespace scanfill {

// Hears of cards, connectors and framebuffers that come, go or change. Never blocks.
// The kernel's events need no udevd; udevd's come once a new device has its permissions.
class Hotplug {
public:
    // Logs a warning if it cannot.
    void listen();

    // Call `drain` when either is readable. Negative unless listening.
    int kernel_fd() const { return kernel_ ? udev_monitor_get_fd(kernel_.get()) : -1; }
    int udev_fd() const { return udevd_ ? udev_monitor_get_fd(udevd_.get()) : -1; }
    // True if any of the waiting events may be about a screen.
    bool drain();

private:
    using Monitor = COwner<udev_monitor, udev_monitor_unref>;

    Monitor open_monitor(const char* source) const;

    COwner<udev, udev_unref> context_;
    Monitor kernel_;
    Monitor udevd_;
};

}  // namespace scanfill
