#pragma once

#include <string_view>
#include <vector>

#include "core/protocol/words.hpp"
#include "core/scene/attribute.hpp"
#include "core/scene/error.hpp"
#include "core/scene/limits.hpp"

namespace scanfill {

inline bool ends_coordinate(char character) {
    return character == ',' || is_blank(character) || character == '(' || character == ')' || character == '/' ||
           character == '\n' || character == '\r';
}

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
