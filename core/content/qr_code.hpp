#pragma once

#include <optional>
#include <string_view>

#include "core/geometry/outline.hpp"

namespace scanfill {

// How much damage a code survives, at least.
enum class QrLevel : std::uint8_t { low, medium, quartile, high };

struct QrCode {
    int side = 0;  // in modules, without a quiet zone
    Outline dark;  // one unit is one module. Filled as a whole, it has no seams.
};

// The smallest code for a UTF-8 text, or nothing if the largest cannot hold it. Takes milliseconds for a long one.
std::optional<QrCode> encode_qr(std::string_view text, QrLevel level);

// How many bytes of any text fit. More do if all are digits or capitals.
std::size_t qr_capacity(QrLevel level);

}  // namespace scanfill
