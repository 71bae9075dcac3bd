#pragma once

#include <span>
#include <string>

#include "daemon/client/invocation.hpp"

namespace scanfill {

// Sends one command, in which each argument stays one word, and blocks for the JSON of its reply, which may be empty.
Attempt<std::string> request(const Invocation& invocation, std::string_view verb, std::span<char*> arguments);

}  // namespace scanfill
