#include "daemon/client/events.hpp"

#include "daemon/client/request.hpp"

namespace scanfill {
namespace {

enum class Until : bool { first_event, the_end };

Attempt<ExitStatus> relay_events(Connection& connection, Deadline deadline, Until until) {
    for (;;) {
        while (const std::optional<std::string_view> line = connection.take_line()) {
            print_json(DaemonLine::parse(*line).text);
            if (until == Until::first_event) return ExitStatus::done;
            deadline.restart();
        }
        if (std::fflush(stdout) != 0) return fail_with_errno(ExitStatus::refused, "cannot write to standard output");
        if (Attempt<bool> moved = connection.exchange(deadline.milliseconds_left()); !moved) {
            if (moved.error().status == ExitStatus::timed_out) moved.error().message = "timed out waiting for an event";
            return tl::make_unexpected(moved.error());
        }
    }
}

Attempt<ExitStatus> subscribe(const Invocation& invocation, Until until) {
    const Deadline deadline(invocation.timeout);
    return Connection::open(invocation, deadline).and_then([&](Connection&& connection) {
        return ask(connection, deadline, command_of("subscribe", invocation.words.subspan(1)))
            .and_then([&](const std::string&) { return relay_events(connection, deadline, until); });
    });
}

}  // namespace

Attempt<ExitStatus> print_events(const Invocation& invocation) {
    return subscribe(invocation, Until::the_end);
}

Attempt<ExitStatus> wait_for_event(const Invocation& invocation) {
    return subscribe(invocation, Until::first_event);
}

}  // namespace scanfill
