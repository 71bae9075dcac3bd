#include "daemon/client/glance.hpp"

#include <algorithm>
#include <cctype>

#include "core/protocol/framing.hpp"

namespace scanfill {
namespace {

// Drops the blanks and the token from the front of the text, if that is how it starts.
bool skip_token(std::string_view& text, std::string_view token) {
    text = without_leading_blanks(text);
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    if (!std::ranges::equal(text.substr(0, token.size()), token, {}, lower, lower)) return false;
    text.remove_prefix(token.size());
    return true;
}

std::string_view first_word(std::string_view text) {
    if (!text.starts_with('"') && !text.starts_with('\'')) return text.substr(0, text.find_first_of(" \t"));
    return text.substr(1, text.find(text.front(), 1) - 1);
}

// Inside a JSON string every quote has a backslash before it, so only a key can match.
std::string_view json_member(std::string_view object, std::string_view name) {
    for (std::size_t at = object.find('"'); at != std::string_view::npos; at = object.find('"', at + 1)) {
        std::string_view rest = object.substr(at + 1);
        if (skip_token(rest, name) && skip_token(rest, "\"") && skip_token(rest, ":")) {
            rest = without_leading_blanks(rest);
            return rest.starts_with('"') ? first_word(rest) : std::string_view();
        }
    }
    return {};
}

}  // namespace

bool has_verb(std::string_view line, std::string_view verb) {
    line = without_leading_blanks(without_framing(line));
    std::string_view word = line.starts_with('{') ? json_member(line, "cmd") : first_word(line);
    return skip_token(word, verb) && word.empty();
}

std::string_view plain_attribute(std::string_view line, std::string_view name) {
    line = without_leading_blanks(without_framing(line));
    if (line.starts_with('{')) return json_member(line, name);
    while (!line.empty()) {
        if (skip_token(line, name) && skip_token(line, "=")) return first_word(line);
        line.remove_prefix(std::min(line.find_first_of(" \t"), line.size()));
    }
    return {};
}

}  // namespace scanfill
