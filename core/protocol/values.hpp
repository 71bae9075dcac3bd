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

// What would do as the attribute's value, such as "on or off".
std::string accepted_values(const Attribute& attribute);

// Reads a list of points that comes as any number of words.
class PointsReader {
public:
    PointsReader(const Attribute& attribute, const Limits& limits);

    Result<void> read(std::string_view text);
    Result<Value> finish();

private:
    Result<void> end_ring();

    const Attribute* attribute_;
    std::size_t most_points_;
    Outline outline_;
    std::vector<double> depths_;
    int numbers_ = 0;  // that the last point has so far, until it has all
};

}  // namespace scanfill
