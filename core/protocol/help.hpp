#pragma once

#include <string>

#include "core/protocol/command_table.hpp"
#include "core/protocol/reply.hpp"

// What the command table tells users.
namespace scanfill {

// Such as `rect X Y W H [name=value...]`.
std::string usage(const Verb& verb);

// The reply to `help`: every verb in short if the name is empty, else that verb with its attributes.
Reply help_reply(std::string_view verb_name);

// These name what would do instead.
tl::unexpected<Error> unknown_verb(std::string_view name);
tl::unexpected<Error> unknown_attribute(const Verb& verb, std::string_view name);

}  // namespace scanfill
