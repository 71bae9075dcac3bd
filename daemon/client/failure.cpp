#include "daemon/client/failure.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace scanfill {

tl::unexpected<Failure> fail(ExitStatus status, std::string message) {
    return tl::make_unexpected(Failure{status, std::move(message)});
}

tl::unexpected<Failure> fail_with_errno(ExitStatus status, const std::string& message) {
    const char* cause = std::strerror(errno);
    return fail(status, message + ": " + cause);
}

void complain(std::string_view message) {
    std::fprintf(stderr, "scanfill: %.*s\n", static_cast<int>(message.size()), message.data());
}

int conclude(Attempt<ExitStatus> attempt) {
    const bool output_lost = std::fflush(stdout) != 0 || std::ferror(stdout) != 0;
    if (attempt && output_lost) attempt = fail(ExitStatus::refused, "cannot write to standard output");
    if (!attempt) complain(attempt.error().message);
    return static_cast<int>(attempt ? *attempt : attempt.error().status);
}

}  // namespace scanfill
