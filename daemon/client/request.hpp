#pragma once

#include <span>
#include <string>

#include "daemon/client/connection.hpp"
#include "daemon/client/daemon_line.hpp"

namespace scanfill {

// The line for a command. Each argument stays one word. A verb that stands alone may be a whole command as a JSON
// object.
std::string command_of(std::string_view verb, std::span<char*> arguments);

// Blocks for the next `ok` or `error`, sending meanwhile. Its text lasts until the connection is next used.
Attempt<DaemonLine> next_reply(Connection& connection, const Deadline& deadline);

// Sends one line, and blocks for the JSON of its reply, which may be empty. A refusal is a failure.
Attempt<std::string> ask(Connection& connection, const Deadline& deadline, std::string_view line);

// The same on a connection of its own.
Attempt<std::string> request(const Invocation& invocation, std::string_view verb, std::span<char*> arguments);

}  // namespace scanfill
