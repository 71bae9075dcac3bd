#pragma once

#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "daemon/app/screen.hpp"
#include "daemon/system/wakeup.hpp"

namespace scanfill {

struct DisplayStatus {
    std::string backend;  // empty until the display has been opened
    std::vector<OutputInfo> outputs;
};

// The render thread, which owns the display and makes every call that can block on a driver.
// The public functions are for the loop's thread, and never wait for it; only the destructor does.
class Renderer {
public:
    using OpenDisplay = std::function<std::shared_ptr<Display>()>;
    // Runs on the render thread with the first screen's buffer on show, or with null if no screen is lit.
    using Visitor = std::function<void(const Surface*)>;

    // `threads` is the size of the drawing crew. It starts by showing an empty scene.
    Renderer(OpenDisplay open, int threads);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    // The latest wins: a scene that is overtaken before a frame starts is never drawn, and is handed back.
    std::optional<Snapshot> show(Scene scene);
    // Visits once the last scene given, or a later one, is on every screen.
    void when_shown(Visitor visit);

    DisplayStatus display_status() const;
    FrameStats frame_stats() const;

private:
    struct Request {
        std::uint64_t serial = 0;
        Visitor visit;
    };

    void run(const OpenDisplay& open, int threads);
    bool take_mail(Snapshot& latest, std::deque<Request>& requests);
    void match_outputs(const Display& display, std::list<Screen>& screens);
    bool wait(const Display& display, std::optional<Swapchain::Time> until) const;

    std::uint64_t serial_ = 1;  // of the last scene given; the loop's thread only
    Wakeup wakeup_;

    mutable std::mutex mutex_;  // guards the members from here to `stats_`
    std::optional<Snapshot> new_snapshot_;
    std::vector<Request> new_requests_;
    bool stopping_ = false;
    DisplayStatus status_;
    FrameStats stats_;

    std::thread thread_;
};

}  // namespace scanfill
