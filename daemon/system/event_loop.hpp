#pragma once

#include <systemd/sd-event.h>

#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

#include "daemon/system/c_owner.hpp"
#include "daemon/system/wakeup.hpp"

namespace scanfill {

// Calls back on the loop's thread while a descriptor is ready. The callback must not destroy its watch.
class FdWatch {
public:
    // `events` are epoll's.
    FdWatch(sd_event* loop, int fd, std::uint32_t events, std::function<void()> on_ready);
    FdWatch(const FdWatch&) = delete;
    FdWatch& operator=(const FdWatch&) = delete;
    ~FdWatch() = default;

    // With no events, not even a hang-up calls back.
    void wait_for(std::uint32_t events);

private:
    std::function<void()> on_ready_;
    std::uint32_t events_;
    COwner<sd_event_source, sd_event_source_disable_unref> source_;
};

// The daemon's one event loop. Make it before any thread, so that all threads leave SIGTERM and SIGINT to it.
class EventLoop {
public:
    using Task = std::function<void()>;

    EventLoop();

    // Returns on SIGTERM or SIGINT.
    void run();
    // From any thread: runs `task` on the loop's thread, in order, after the descriptors that are ready by now.
    void post(Task task);

    sd_event* get() const { return event_.get(); }

private:
    void run_posted();

    COwner<sd_event, sd_event_unref> event_;
    Wakeup wakeup_;
    FdWatch watch_;
    std::mutex mutex_;
    std::vector<Task> posted_;   // guarded by `mutex_`
    std::vector<Task> running_;  // kept for its memory
};

}  // namespace scanfill
