#pragma once

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <tl/expected.hpp>

namespace scanfill {

struct OsError {
    int code = 0;         // an errno value
    std::string message;  // whole, for the user
};

template <typename T = void>
using OsResult = tl::expected<T, OsError>;

// Reads as "cannot ACTION SUBJECT: reason". It takes views so that building its arguments cannot disturb errno.
inline tl::unexpected<OsError> cannot(std::string_view action, std::string_view subject = {}, int code = errno) {
    std::string message = "cannot ";
    message.append(action).append(subject.empty() ? "" : " ").append(subject);
    message.append(": ").append(std::generic_category().message(code));
    return tl::unexpected(OsError{code, std::move(message)});
}

// For calls that fail only when the process is out of memory or descriptors: like `new`, it throws.
// `result` is negative on failure: minus the errno value, as libsystemd gives it.
inline void require(int result, const char* what) {
    if (result < 0) throw std::system_error(-result, std::generic_category(), what);
}

}  // namespace scanfill
