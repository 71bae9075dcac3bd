#include "core/scene/error.hpp"

#include <array>

namespace scanfill {

std::string_view name_of(ErrorCode code) {
    constexpr std::array<std::string_view, 8> names{"syntax", "unknown", "value", "not-found",
                                                    "denied", "limit",   "state", "failed"};
    return names.at(static_cast<std::size_t>(code));
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    if (text.size() <= longest) {
        return '"' + std::string(text) + '"';
    }
    std::size_t end = longest;
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80U) {
        --end;  // never cut inside a character
    }
    return '"' + std::string(text.substr(0, end)) + "...\"";
}

}  // namespace scanfill
