#include "daemon/app/host.hpp"

#include <fmt/core.h>

#include "core/scene/weight.hpp"
#include "daemon/app/conversation.hpp"

namespace scanfill {
namespace {

constexpr std::size_t max_clients = 512;

ServerLimits server_limits(const Limits& limits) {
    ServerLimits result{.clients = max_clients, .line_bytes = limits.line_bytes};
    append_reply(result.refusal,
                 refuse(ErrorCode::limit, fmt::format("too many clients: at most {} may be connected", max_clients)));
    return result;
}

}  // namespace

Host::Host(EventLoop& loop, Listener listener, DisplaySettings display, int threads)
    : server_(loop, std::move(listener), server_limits(limits_), service()), renderer_(std::move(display), threads) {}

Service Host::service() {
    const auto greet = [this](Connection& connection) -> LineHandler {
        return [talk = std::make_shared<Conversation>(*this, connection)](const Line& line) { talk->handle(line); };
    };
    return {.greet = greet, .after_turn = [this] { publish_scene(); }};
}

void Host::publish_scene() {
    if (scene_.revision() == published_revision_) return;
    published_revision_ = scene_.revision();
    std::optional<Snapshot> overtaken = renderer_.show(scene_.fork());
    if (overtaken && overtaken->scene.node_count() > scene_.node_count() + heavy_weight) {
        discard(std::make_shared<Snapshot>(std::move(*overtaken)));
    }
}

SessionHost Host::session_host() {
    const auto screen = [this] {
        const DisplayStatus status = renderer_.display_status();
        return status.outputs.empty() ? usual_screen : status.desk();
    };
    return {.is_live = true, .screen = screen, .discard = std::bind_front(&Host::discard, this)};
}

void Host::discard(std::shared_ptr<void> garbage) {
    if (!stopping_) workers_.run([garbage = std::move(garbage)] {});
}

void Host::when_shown(Renderer::Visitor visit) {
    publish_scene();
    renderer_.when_shown(std::move(visit));
}

}  // namespace scanfill
