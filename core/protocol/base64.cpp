#include "core/protocol/base64.hpp"

#include <resolv.h>

namespace scanfill {

void append_base64(std::string& text, std::span<const std::uint8_t> bytes) {
    const std::size_t start = text.size();
    const std::size_t length = (bytes.size() + 2) / 3 * 4;
    text.resize(start + length + 1);  // for the NUL that it writes
    b64_ntop(bytes.data(), bytes.size(), &text[start], length + 1);
    text.pop_back();
}

std::optional<std::vector<std::uint8_t>> decode_base64(std::string_view text) {
    std::vector<std::uint8_t> bytes(text.size() / 4 * 3 + 1);
    const int length = b64_pton(std::string(text).c_str(), bytes.data(), bytes.size());
    if (length < 0) {
        return std::nullopt;
    }
    bytes.resize(static_cast<std::size_t>(length));
    return bytes;
}

}  // namespace scanfill
