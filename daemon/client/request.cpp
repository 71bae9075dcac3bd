#include "daemon/client/request.hpp"

#include "core/protocol/quote.hpp"
#include "daemon/client/connection.hpp"
#include "daemon/client/daemon_line.hpp"

namespace scanfill {

Attempt<std::string> request(const Invocation& invocation, std::string_view verb, std::span<char*> arguments) {
    const Deadline deadline(invocation.timeout);
    Attempt<Connection> connection = Connection::open(invocation, deadline);
    if (!connection) return tl::make_unexpected(connection.error());

    std::string& line = connection->outgoing();
    quote_argument(verb, line);
    for (const char* argument : arguments) {
        line += ' ';
        quote_argument(argument, line);
    }
    line += '\n';

    for (;;) {
        if (const auto moved = connection->exchange(deadline.milliseconds_left()); !moved) {
            return tl::make_unexpected(moved.error());
        }
        while (const std::optional<std::string_view> received = connection->take_line()) {
            const DaemonLine reply = DaemonLine::parse(*received);
            if (reply.kind == DaemonLine::Kind::ok) return std::string(reply.text);
            if (reply.kind == DaemonLine::Kind::error) return fail(ExitStatus::refused, std::string(reply.text));
        }
    }
}

}  // namespace scanfill
