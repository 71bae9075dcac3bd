#include "core/protocol/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/protocol/quote.hpp"

namespace scanfill {

std::string json_string(std::string_view text) {
    std::string json;
    quote(text, json);
    return json;
}

std::optional<std::string> unescape_json(std::string_view escaped) {
    std::string literal = "\"";
    bool after_backslash = false;
    for (const char character : escaped) {
        const auto byte = static_cast<unsigned char>(character);
        if (byte < ' ' && !after_backslash) {
            literal += fmt::format("\\u{:04x}", byte);
        } else {
            literal += character;
        }
        after_backslash = character == '\\' && !after_backslash;
    }
    literal += '"';
    auto parsed = nlohmann::json::parse(literal, nullptr, false);
    return parsed.is_string() ? std::optional(std::move(parsed.get_ref<std::string&>())) : std::nullopt;
}

}  // namespace scanfill
