#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>

namespace scanfill {

// Scripts depend on these numbers.
enum class ExitStatus : int { done = 0, refused = 1, usage = 2, no_daemon = 3, timed_out = 4 };

// Why a program ends early.
struct Failure {
    ExitStatus status = ExitStatus::refused;
    std::string message;
};

template <class Value = void>
using Attempt = tl::expected<Value, Failure>;

tl::unexpected<Failure> fail(ExitStatus status, std::string message);
// Adds the words for `errno` to the message.
tl::unexpected<Failure> fail_with_errno(ExitStatus status, const std::string& message);

// Prints a line on standard error, after the program's name.
void complain(std::string_view message);

// Reports a failure, or output that could not be written, and gives what `main` returns.
int conclude(Attempt<ExitStatus> attempt);

}  // namespace scanfill
