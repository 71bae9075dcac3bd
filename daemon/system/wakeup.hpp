#pragma once

#include <sys/eventfd.h>

#include "daemon/system/os_error.hpp"
#include "daemon/system/unique_fd.hpp"

namespace scanfill {

// A descriptor that any thread can make readable, to wake the thread that polls it. Never blocks.
class Wakeup {
public:
    Wakeup() : fd_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) { require(fd_ ? 0 : -errno, "eventfd"); }

    int fd() const { return fd_.get(); }
    void raise() const { eventfd_write(fd(), 1); }
    void clear() const {
        eventfd_t count = 0;
        eventfd_read(fd(), &count);
    }

private:
    UniqueFd fd_;
};

}  // namespace scanfill
