#pragma once

#include <string>
#include <string_view>

#include "core/protocol/framing.hpp"
#include "core/scene/error.hpp"

namespace scanfill {

struct Word {
    std::string_view text;                        // with its quotes and escapes undone
    std::size_t equals = std::string_view::npos;  // where its first = outside quotes is

    bool is_named() const { return equals != std::string_view::npos; }
    std::string_view name() const { return text.substr(0, equals); }
    std::string_view value() const { return text.substr(equals + 1); }
};

// Splits a line into words, copying only those with quotes. The line must outlive it.
class WordReader {
public:
    explicit WordReader(std::string_view line) : rest_(without_leading_blanks(line)) {}

    bool at_end() const { return rest_.empty(); }
    // The word's text lasts until the next call.
    Result<Word> next();

private:
    Result<Word> read_quoted(std::size_t opening);

    std::string_view rest_;
    std::string unquoted_;
};

}  // namespace scanfill
