#pragma once

#include <string>

#include "core/scene/error.hpp"

namespace scanfill {

// The answer to a command: one line of JSON, the empty string for a bare `ok`, or an error.
using Reply = Result<std::string>;

// Appends `ok`, `ok JSON` or `error CODE MESSAGE`, and an LF. Any message comes out as one line of valid UTF-8.
void append_reply(std::string& output, const Reply& reply);

// `CODE MESSAGE`, as in the reply.
std::string describe(const Error& error);

}  // namespace scanfill
