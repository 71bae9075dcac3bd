#pragma once

#include <charconv>
#include <string>
#include <string_view>

#include "core/geometry/box.hpp"
#include "core/raster/tiles.hpp"
#include "core/scene/error.hpp"

namespace scanfill {

// Reads WIDTHxHEIGHT, as the programs' flags take it.
inline Result<Size> parse_screen_size(std::string_view text) {
    const auto read_side = [](std::string_view digits, int& side) {
        const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), side);
        return error == std::errc{} && stop == digits.data() + digits.size() && side >= 1 && side <= max_screen_side;
    };
    const std::size_t cross = text.find_first_of("xX");
    Size size;
    if (cross != std::string_view::npos && read_side(text.substr(0, cross), size.width) &&
        read_side(text.substr(cross + 1), size.height)) {
        return size;
    }
    return refuse(ErrorCode::value, excerpt(text) + " is not a size such as 1920x1080, with sides from 1 to " +
                                        std::to_string(max_screen_side));
}

}  // namespace scanfill
