#pragma once

#include <optional>
#include <string>

#include "daemon/input/source.hpp"

namespace scanfill {

// Collects one keyboard's text up to Enter. BackSpace takes a character back, and Escape all of them.
class TypedLine {
public:
    // Above what the largest QR code holds. A longer line is dropped whole, as part of a code would be a wrong code.
    static constexpr std::size_t max_bytes = 16384;

    // Gives the line that this key ends.
    std::optional<std::string> take(const KeyInput& key);

private:
    std::string text_;
    bool overlong_ = false;
};

}  // namespace scanfill
