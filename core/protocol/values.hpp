#pragma once

#include <string>
#include <string_view>

#include "core/scene/attribute.hpp"
#include "core/scene/error.hpp"
#include "core/scene/limits.hpp"

namespace scanfill {

// A value as the text that the line form takes, and what it was if it came as JSON.
struct Written {
    enum class Form : std::uint8_t { text, null, boolean, numbers, points, triples, words };

    std::string_view text;
    Form form = Form::text;
};

Result<Value> parse_value(const Attribute& attribute, const Written& value, const Limits& limits);

// A name is any text but the empty one.
Result<std::string_view> parse_name(const Attribute& attribute, const Written& value);

// Whether a value given by name asks for the default: null, or an empty text where that means nothing else.
bool means_default(const Attribute& attribute, const Written& value);

}  // namespace scanfill
