#include "daemon/system/event_loop.hpp"

#include <csignal>

namespace scanfill {
namespace {

sd_event* new_sd_event() {
    sd_event* event = nullptr;
    require(sd_event_new(&event), "sd_event_new");
    return event;
}

}  // namespace

FdWatch::FdWatch(sd_event* loop, int fd, std::uint32_t events, std::function<void()> on_ready)
    : on_ready_(std::move(on_ready)), events_(events) {
    const auto dispatch = [](sd_event_source*, int, std::uint32_t, void* self) {
        static_cast<FdWatch*>(self)->on_ready_();
        return 0;
    };
    sd_event_source* source = nullptr;
    require(sd_event_add_io(loop, &source, fd, events, dispatch, this), "sd_event_add_io");
    source_.reset(source);
}

void FdWatch::wait_for(std::uint32_t events) {
    if (events == events_) return;
    events_ = events;
    if (events != 0) require(sd_event_source_set_io_events(source_.get(), events), "sd_event_source_set_io_events");
    require(sd_event_source_set_enabled(source_.get(), events != 0 ? SD_EVENT_ON : SD_EVENT_OFF),
            "sd_event_source_set_enabled");
}

EventLoop::EventLoop() : event_(new_sd_event()), watch_(get(), wakeup_.fd(), EPOLLIN, [this] { run_posted(); }) {
    // With no handler, a signal ends the loop.
    for (const int signal : {SIGTERM, SIGINT}) {
        require(sd_event_add_signal(get(), nullptr, signal | SD_EVENT_SIGNAL_PROCMASK, nullptr, nullptr),
                "sd_event_add_signal");
    }
}

void EventLoop::run() {
    require(sd_event_loop(get()), "sd_event_loop");
}

void EventLoop::post(Task task) {
    bool first = false;
    {
        const std::scoped_lock lock(mutex_);
        first = posted_.empty();
        posted_.push_back(std::move(task));
    }
    if (first) wakeup_.raise();
}

void EventLoop::run_posted() {
    wakeup_.clear();
    {
        const std::scoped_lock lock(mutex_);
        running_.swap(posted_);
    }
    for (const Task& task : running_) task();
    running_.clear();
}

}  // namespace scanfill
