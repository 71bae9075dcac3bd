#pragma once

#include <cstdint>

#include "core/protocol/session_host.hpp"
#include "core/scene/limits.hpp"
#include "core/scene/scene.hpp"
#include "daemon/app/renderer.hpp"
#include "daemon/server/server.hpp"
#include "daemon/server/workers.hpp"

namespace scanfill {

// The running daemon: what all clients share. It belongs to the loop's thread, and serves while the loop runs.
class Host {
public:
    Host(EventLoop& loop, Listener listener, DisplaySettings display, int threads);
    ~Host() { stopping_ = true; }

    const Limits& limits() const { return limits_; }
    Scene& scene() { return scene_; }
    Workers& workers() { return workers_; }
    const Renderer& renderer() const { return renderer_; }

    SessionHost session_host();
    // Lets go of something that may take long to free, on a worker.
    void discard(std::shared_ptr<void> garbage);

    // Visits, on the render thread, once the scene as it is now is on every screen.
    void when_shown(Renderer::Visitor visit);

    void count_command() { ++commands_; }
    std::uint64_t command_count() const { return commands_; }

private:
    Service service();
    void publish_scene();

    Limits limits_;
    Scene scene_;
    std::uint64_t published_revision_ = scene_.revision();
    std::uint64_t commands_ = 0;
    bool stopping_ = false;  // the workers go before the connections
    // In this order: the render thread hands work to the workers, and both refer to paused connections.
    Server server_;
    Workers workers_;
    Renderer renderer_;
};

}  // namespace scanfill
