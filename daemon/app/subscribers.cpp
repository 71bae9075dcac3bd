#include "daemon/app/subscribers.hpp"

#include <fmt/core.h>

#include <utility>

#include "daemon/system/timer.hpp"

namespace scanfill {
namespace {

std::string event_line(EventType type, std::string_view members = {}) {
    return fmt::format("event {{\"type\":\"{}\"{}}}\n", attr::event_names.at(static_cast<std::size_t>(type)), members);
}

}  // namespace

class Subscriber {
public:
    Subscriber(EventLoop& loop, EventFilter filter, EventSink sink)
        : filter_(filter), sink_(std::move(sink)), timer_(loop, [this] { fall_idle(); }) {
        restart_idle_time();
    }

    void offer(EventType type, std::string_view line) const {
        const bool is_typing = type == EventType::key || type == EventType::line;
        if (filter_.types.empty() ? !is_typing : filter_.types.has(type)) sink_(line);
    }

    void note_input(bool was_dark) {
        if (std::exchange(is_idle_, false) || was_dark) offer(EventType::wake, event_line(EventType::wake));
        restart_idle_time();
    }

private:
    void restart_idle_time() {
        if (filter_.idle_time.count() > 0) timer_.start(filter_.idle_time);
    }

    void fall_idle() {
        is_idle_ = true;
        offer(EventType::idle, event_line(EventType::idle));
    }

    EventFilter filter_;
    EventSink sink_;
    bool is_idle_ = false;
    Timer timer_;
};

Subscription Subscribers::add(EventFilter filter, EventSink sink) {
    subscribers_.remove_if([](const auto& subscriber) { return subscriber.expired(); });
    auto subscriber = std::make_shared<Subscriber>(*loop_, filter, std::move(sink));
    subscribers_.push_back(subscriber);
    return subscriber;
}

void Subscribers::send(EventType type, std::string_view members) {
    const std::string line = event_line(type, members);
    for_each([&](Subscriber& subscriber) { subscriber.offer(type, line); });
}

void Subscribers::note_input(bool was_dark) {
    for_each([&](Subscriber& subscriber) { subscriber.note_input(was_dark); });
}

void Subscribers::for_each(const std::function<void(Subscriber&)>& visit) {
    for (const std::weak_ptr<Subscriber>& entry : subscribers_) {
        if (const Subscription subscriber = entry.lock()) visit(*subscriber);
    }
}

}  // namespace scanfill
