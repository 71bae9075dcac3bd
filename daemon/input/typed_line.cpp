#include "daemon/input/typed_line.hpp"

#include <spdlog/spdlog.h>

#include <utility>

#include "core/protocol/utf8.hpp"

namespace scanfill {

std::optional<std::string> TypedLine::take(const KeyInput& key) {
    if (key.name == "Return" || key.name == "KP_Enter") {
        TypedLine ended = std::exchange(*this, {});
        if (ended.overlong_) spdlog::warn("dropped a typed line of over {} bytes", max_bytes);
        return ended.overlong_ || key.repeat ? std::nullopt : std::optional(std::move(ended.text_));
    }
    if (key.name == "Escape") {
        *this = {};
    } else if (key.name == "BackSpace") {
        if (!text_.empty()) text_.pop_back();
        text_.resize(valid_utf8_length(text_));
    } else if (text_.size() + key.text.size() > max_bytes) {
        overlong_ = true;
    } else {
        text_ += key.text;
    }
    return std::nullopt;
}

}  // namespace scanfill
