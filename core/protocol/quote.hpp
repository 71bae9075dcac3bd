#pragma once

#include <string_view>

// Writes words for the wire. It needs nothing linked, not even the C++ library, so the client can use it.
// `Output` is anything with push_back(char), such as a std::string.
namespace scanfill {

// Appends any bytes as one word that is never taken for an attribute. For UTF-8 it is also their JSON string.
template <typename Output>
constexpr void quote(std::string_view text, Output& output) {
    constexpr std::string_view hex_digits = "0123456789abcdef";
    output.push_back('"');
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        if (byte < ' ') {
            for (const char escape : {'\\', 'u', '0', '0', hex_digits[byte / 16], hex_digits[byte % 16]}) {
                output.push_back(escape);
            }
            continue;
        }
        if (character == '"' || character == '\\') {
            output.push_back('\\');
        }
        output.push_back(character);
    }
    output.push_back('"');
}

// Appends a word of a program's argv, the verb included, as one word of a command. `name=value` keeps its name
// outside the quotes: it is then an attribute, or the very same text where the verb still needs a positional value.
template <typename Output>
constexpr void quote_argument(std::string_view argument, Output& output) {
    // What may start a comment, a JSON command, a byte order mark or a quote is not plain.
    const auto is_plain = [](char c) { return c > ' ' && c < '{' && c != '"' && c != '#' && c != '\''; };
    std::size_t plain = 0;
    while (plain < argument.size() && is_plain(argument[plain])) {
        ++plain;
    }
    const bool all_plain = plain == argument.size() && plain > 0;
    const std::size_t equals = argument.find('=');
    const std::size_t name_and_equals = equals < plain ? equals + 1 : 0;
    for (std::size_t count = all_plain ? plain : name_and_equals; count > 0; --count) {
        output.push_back(argument.front());
        argument.remove_prefix(1);
    }
    if (!all_plain) {
        quote(argument, output);
    }
}

}  // namespace scanfill
