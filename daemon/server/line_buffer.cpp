#include "daemon/server/line_buffer.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace scanfill {
namespace {

constexpr std::size_t usual_capacity = std::size_t{64} << 10;

}  // namespace

OsResult<LineBuffer> LineBuffer::create(std::size_t max_line) {
    return Mapping::anonymous(usual_capacity).map([&](Mapping memory) {
        return LineBuffer(std::move(memory), max_line);
    });
}

std::span<char> LineBuffer::space() {
    return {bytes() + end_, memory_.size() - end_};
}

std::optional<Line> LineBuffer::next() {
    while (const void* const newline = std::memchr(bytes() + scanned_, '\n', end_ - scanned_)) {
        const auto at = static_cast<std::size_t>(static_cast<const char*>(newline) - bytes());
        const Line line = take(at, at + 1);
        if (!std::exchange(skipping_, false)) return line;
    }
    scanned_ = end_;
    if (skipping_) begin_ = end_;
    if (finished_ && begin_ < end_) return take(end_, end_);

    const bool may_end_here = begin_ < end_ && bytes()[end_ - 1] == '\r';
    if (end_ - begin_ > max_line_ + (may_end_here ? 1 : 0) || !make_room()) {
        skipping_ = true;
        return Line{take(end_, end_).text, true};
    }
    return std::nullopt;
}

Line LineBuffer::take(std::size_t text_end, std::size_t next_begin) {
    std::string_view text(bytes() + begin_, text_end - begin_);
    if (text.ends_with('\r')) text.remove_suffix(1);
    begin_ = scanned_ = next_begin;
    return {text, text.size() > max_line_};
}

// Moves the unfinished line to the front, and fits the memory to it. False if there is no room for more of it.
bool LineBuffer::make_room() {
    if (begin_ > 0) {
        std::memmove(bytes(), bytes() + begin_, end_ - begin_);
        scanned_ = end_ -= begin_;
        begin_ = 0;
    }
    if (end_ == memory_.size()) return memory_.resize(std::min(2 * end_, max_line_ + usual_capacity)).has_value();
    if (memory_.size() > usual_capacity && end_ < usual_capacity) std::ignore = memory_.resize(usual_capacity);
    return true;
}

}  // namespace scanfill
