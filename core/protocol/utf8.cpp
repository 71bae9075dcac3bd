#include "core/protocol/utf8.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace scanfill {
namespace {

// The bytes in the first character, or 0 if it is not valid.
std::size_t character_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto count = static_cast<std::size_t>(std::countl_one(lead));
    if (count == 0) {
        return 1;
    }
    if (count == 1 || count > 4 || count > text.size()) {
        return 0;
    }
    std::uint32_t code = lead & (0x7fU >> count);
    for (const char next : text.substr(1, count - 1)) {
        const auto byte = static_cast<unsigned char>(next);
        if (std::countl_one(byte) != 1) {
            return 0;
        }
        code = code << 6 | (byte & 0x3fU);
    }
    constexpr std::array<std::uint32_t, 5> least_code{0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least_code[count] && code <= 0x10ffff && !is_surrogate ? count : 0;
}

bool starts_with_eight_ascii(std::string_view text) {
    std::uint64_t bytes = 0;
    if (text.size() < sizeof bytes) {
        return false;
    }
    std::memcpy(&bytes, text.data(), sizeof bytes);
    return (bytes & 0x8080808080808080U) == 0;
}

}  // namespace

std::size_t valid_utf8_length(std::string_view text) {
    std::string_view rest = text;
    while (!rest.empty()) {
        const std::size_t count = starts_with_eight_ascii(rest) ? 8 : character_length(rest);
        if (count == 0) {
            break;
        }
        rest.remove_prefix(count);
    }
    return text.size() - rest.size();
}

}  // namespace scanfill
