#pragma once

#include <string>
#include <string_view>

#include "core/scene/attribute.hpp"
#include "core/scene/error.hpp"
#include "core/scene/limits.hpp"

namespace scanfill {

// Reads an attribute's value from the text of one word.
Result<Value> parse_value(const Attribute& attribute, std::string_view text, const Limits& limits);

// A name is any text but the empty one.
Result<std::string_view> parse_name(const Attribute& attribute, std::string_view text);

// What would do as the attribute's value, such as "on or off".
std::string accepted_values(const Attribute& attribute);

// Reads a list of points that comes as any number of words.
class PointsReader {
public:
    PointsReader(const Attribute& attribute, const Limits& limits);

    const Attribute& attribute() const { return *attribute_; }
    Result<void> read(std::string_view text);
    Result<Value> finish();

private:
    Result<void> end_ring();

    const Attribute* attribute_;
    std::size_t most_points_;
    Outline outline_;
    bool awaits_y_ = false;  // the last point has only its x so far
};

}  // namespace scanfill
