#pragma once

#include <string>

#include "core/protocol/command_table.hpp"
#include "tests/support/random.hpp"

namespace scanfill::test {

// The same thing in both of the wire's forms.
struct Sample {
    std::string line;
    std::string json;
};

// The verb with random values for its positionals and for some of its attributes. The only name that it gives is the
// id, and the parent if there is one. The JSON members are in any order.
Sample sample_command(const Verb& verb, const std::string& id, const std::string& parent, Random& random);

}  // namespace scanfill::test
