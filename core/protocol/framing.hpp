#pragma once

#include <string_view>

// What surrounds a command on its line. It needs nothing linked, so the client can use it.
// A line comes without its LF.
namespace scanfill {

constexpr bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

constexpr std::string_view without_leading_blanks(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
    return text;
}

// Drops a byte order mark before the line and a CR after it.
constexpr std::string_view without_framing(std::string_view line) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    line.remove_prefix(line.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    return line;
}

// Whether the line is blank or a comment. Such a line is not to be parsed, and gets no reply.
constexpr bool is_skipped(std::string_view line) {
    line = without_leading_blanks(without_framing(line));
    return line.empty() || line.front() == '#';
}

}  // namespace scanfill
