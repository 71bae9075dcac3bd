#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <utility>

namespace scanfill {

enum class ErrorCode : std::uint8_t { syntax, unknown, value, not_found, denied, limit, state, failed };

// Why a command was refused, in words for the person who sent it.
struct Error {
    ErrorCode code = ErrorCode::failed;
    std::string message;
};

template <typename T>
using Result = tl::expected<T, Error>;

// Converts to any failed Result.
inline tl::unexpected<Error> refuse(ErrorCode code, std::string message) {
    return tl::unexpected<Error>(Error{code, std::move(message)});
}

// The code as a reply spells it, such as "not-found".
std::string_view name_of(ErrorCode code);

// A user's text as a message shows it: in double quotes, and cut short if it is long.
std::string excerpt(std::string_view text);

}  // namespace scanfill
