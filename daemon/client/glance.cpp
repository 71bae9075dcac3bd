#include "daemon/client/glance.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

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

bool starts_quoted(std::string_view text) {
    return text.starts_with('"') || text.starts_with('\'');
}

// With its quotes, if it has them.
std::string_view first_value(std::string_view text) {
    if (!starts_quoted(text)) return text.substr(0, text.find_first_of(" \t"));
    std::size_t end = 1;
    while (end < text.size() && text[end] != text.front()) end += text.front() == '"' && text[end] == '\\' ? 2 : 1;
    return text.substr(0, end + 1);
}

std::string_view inside_quotes(std::string_view value) {
    return starts_quoted(value) ? value.substr(1, value.size() - 2) : value;
}

void skip_word(std::string_view& text) {
    text = without_leading_blanks(text);
    const std::size_t equals = starts_quoted(text) ? std::string_view::npos : first_value(text).find('=');
    if (equals != std::string_view::npos) text.remove_prefix(equals + 1);
    text.remove_prefix(first_value(text).size());
}

// Inside a JSON string every quote has a backslash before it, so only a key can match.
std::string_view json_member(std::string_view object, std::string_view name) {
    for (std::size_t at = object.find('"'); at != std::string_view::npos; at = object.find('"', at + 1)) {
        std::string_view rest = object.substr(at + 1);
        if (skip_token(rest, name) && skip_token(rest, "\"") && skip_token(rest, ":")) {
            rest = without_leading_blanks(rest);
            return rest.starts_with('"') ? first_value(rest) : std::string_view();
        }
    }
    return {};
}

std::string_view written_attribute(std::string_view line, std::string_view name) {
    if (line.starts_with('{')) return json_member(line, name);
    for (; !line.empty(); skip_word(line)) {
        if (std::string_view rest = line; skip_token(rest, name) && rest.starts_with('=')) {
            return first_value(rest.substr(1));
        }
    }
    return {};
}

// Takes the four digits of a \u escape.
unsigned take_code_unit(std::string_view& text) {
    const std::string_view digits = text.substr(0, 4);
    unsigned unit = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16);
    text.remove_prefix(digits.size());
    return unit;
}

void append_code_point(std::string& text, unsigned code) {
    const unsigned followers = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    text += static_cast<char>(followers == 0 ? code : 0xff80U >> followers | code >> 6 * followers);
    for (unsigned left = followers; left-- > 0;) text += static_cast<char>(0x80U | (code >> 6 * left & 0x3fU));
}

}  // namespace

bool has_verb(std::string_view line, std::string_view verb) {
    line = without_leading_blanks(without_framing(line));
    std::string_view word = inside_quotes(line.starts_with('{') ? json_member(line, "cmd") : first_value(line));
    return skip_token(word, verb) && word.empty();
}

std::string_view plain_attribute(std::string_view line, std::string_view name) {
    return inside_quotes(written_attribute(without_leading_blanks(without_framing(line)), name));
}

std::string_view written_src(std::string_view line) {
    const bool is_set = has_verb(line, "set");
    const bool is_mesh = has_verb(line, "mesh");
    if (!is_set && !is_mesh && !has_verb(line, "image")) return {};
    line = without_leading_blanks(without_framing(line));
    if (line.starts_with('{')) return json_member(line, "src");
    // Past `set ID`, `mesh X Y W H` or `image X Y`.
    for (int words = is_set ? 2 : is_mesh ? 5 : 3; words > 0; --words) skip_word(line);
    if (is_set) return written_attribute(line, "src");
    line = without_leading_blanks(line);
    std::string_view rest = line;
    skip_word(rest);
    return line.substr(0, line.size() - rest.size());
}

std::string unquoted(std::string_view written) {
    // A word with an = in it may have its quotes after that.
    const std::size_t opening = starts_quoted(written) ? 0 : written.find('=') + 1;
    std::string text(written.substr(0, opening));
    std::string_view rest = inside_quotes(written.substr(opening));
    if (!written.substr(opening).starts_with('"')) return text.append(rest);
    while (!rest.empty()) {
        const std::string_view escape = rest.substr(0, rest.front() == '\\' ? 2 : 1);
        rest.remove_prefix(escape.size());
        if (escape == "\\u") {
            unsigned code = take_code_unit(rest);
            if (code >> 10U == 0x36 && skip_token(rest, "\\u")) {
                code = 0x10000 + (code % 1024 << 10U) + take_code_unit(rest) % 1024;
            }
            append_code_point(text, code);
        } else {
            const std::size_t control =
                escape.size() == 2 ? std::string_view("bfnrt").find(escape[1]) : std::string_view::npos;
            text += control != std::string_view::npos ? "\b\f\n\r\t"[control] : escape.back();
        }
    }
    return text;
}

}  // namespace scanfill
