#pragma once

#include <chrono>
#include <functional>
#include <list>
#include <memory>
#include <string_view>

#include "core/protocol/host_attributes.hpp"
#include "daemon/system/event_loop.hpp"

namespace scanfill {

struct EventFilter {
    KeywordSet types;                       // empty for all but key and line
    std::chrono::microseconds idle_time{};  // zero for never idle
};

// Takes a whole line: `event JSON` and its LF. It must not end a subscription.
using EventSink = std::function<void(std::string_view line)>;

class Subscriber;
// Events come for as long as it is held. It may outlive what gave it, and belongs to the loop's thread.
using Subscription = std::shared_ptr<Subscriber>;

// The clients that listen for events, each with its own idle time.
class Subscribers {
public:
    explicit Subscribers(EventLoop& loop) : loop_(&loop) {}

    // The idle time counts from now.
    Subscription add(EventFilter filter, EventSink sink);

    // `members` are the JSON members that follow the type, each with a comma before it.
    void send(EventType type, std::string_view members = {});
    // Starts the idle times again, and sends `wake` to those that were idle, or to all if the screen was dark.
    void note_input(bool was_dark);

private:
    void for_each(const std::function<void(Subscriber&)>& visit);

    EventLoop* loop_;
    std::list<std::weak_ptr<Subscriber>> subscribers_;
};

}  // namespace scanfill
