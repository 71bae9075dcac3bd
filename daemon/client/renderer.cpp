#include "daemon/client/renderer.hpp"

#include "daemon/system/helper_program.hpp"

namespace scanfill {

Attempt<ExitStatus> exec_renderer(const Invocation& invocation) {
    const std::string program = helper_program("scanfill-render");
    // The words run to the end of `argv`, and so to its null.
    execv(program.c_str(), invocation.words.data());
    return fail_with_errno(ExitStatus::refused, "cannot run " + program);
}

}  // namespace scanfill
