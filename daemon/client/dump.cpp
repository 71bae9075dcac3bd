#include "daemon/client/dump.hpp"

#include <cstdio>

#include "daemon/client/request.hpp"

namespace scanfill {
namespace {

// A line for each string of a JSON array. Commands hold no control characters, so the reply escapes only quotes and
// backslashes.
std::string lines_of(std::string_view array) {
    std::string lines;
    bool in_string = false;
    bool escaped = false;
    for (const char character : array) {
        if (escaped || (in_string && character != '"' && character != '\\')) {
            lines += character;
            escaped = false;
        } else if (character == '"') {
            if (in_string) lines += '\n';
            in_string = !in_string;
        } else {
            escaped = character == '\\';
        }
    }
    return lines;
}

}  // namespace

Attempt<ExitStatus> print_dump(const Invocation& invocation) {
    return request(invocation, "dump", invocation.words.subspan(1)).map([](const std::string& json) {
        std::fputs(lines_of(json).c_str(), stdout);
        return ExitStatus::done;
    });
}

}  // namespace scanfill
