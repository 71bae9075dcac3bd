#include "daemon/client/request.hpp"

#include <algorithm>

#include "core/protocol/quote.hpp"
#include "daemon/client/local_file.hpp"

namespace scanfill {

std::string command_of(std::string_view verb, std::span<char*> arguments) {
    std::string line;
    if (verb.starts_with('{') && arguments.empty()) {
        line = verb;
        std::ranges::replace(line, '\n', ' ');  // as jq lays it out
        return line;
    }
    quote_argument(verb, line);
    for (const char* argument : arguments) {
        line += ' ';
        quote_argument(argument, line);
    }
    return line;
}

Attempt<DaemonLine> next_reply(Connection& connection, const Deadline& deadline) {
    for (;;) {
        while (const std::optional<std::string_view> received = connection.take_line()) {
            if (const DaemonLine line = DaemonLine::parse(*received); line.kind != DaemonLine::Kind::event) return line;
        }
        if (const auto moved = connection.exchange(deadline.milliseconds_left()); !moved) {
            return tl::make_unexpected(moved.error());
        }
    }
}

Attempt<std::string> ask(Connection& connection, const Deadline& deadline, std::string_view line) {
    connection.outgoing().append(line).push_back('\n');
    return next_reply(connection, deadline).and_then([](const DaemonLine& reply) -> Attempt<std::string> {
        if (reply.kind == DaemonLine::Kind::error) return fail(ExitStatus::refused, std::string(reply.text));
        return std::string(reply.text);
    });
}

Attempt<std::string> request(const Invocation& invocation, std::string_view verb, std::span<char*> arguments) {
    Attempt<std::string> line = with_local_file(command_of(verb, arguments), "./");
    if (!line) return line;
    const Deadline deadline(invocation.timeout);
    return Connection::open(invocation, deadline).and_then([&](Connection&& connection) {
        return ask(connection, deadline, *line);
    });
}

}  // namespace scanfill
