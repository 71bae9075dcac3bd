#include "daemon/client/renderer.hpp"

#include <unistd.h>

#include <array>
#include <climits>

namespace scanfill {

Attempt<ExitStatus> exec_renderer(const Invocation& invocation) {
    std::array<char, PATH_MAX> own_path{};
    if (readlink("/proc/self/exe", own_path.data(), own_path.size() - 1) < 0) {
        return fail_with_errno(ExitStatus::refused, "cannot read /proc/self/exe");
    }
    std::string folder = own_path.data();
    folder.resize(folder.rfind('/') + 1);
    const std::string built = folder + "scanfill-render";
    const std::string installed = folder + SCANFILL_BIN_TO_LIBEXEC "/scanfill-render";
    const std::string& program = access(built.c_str(), F_OK) == 0 ? built : installed;
    // The words run to the end of `argv`, and so to its null.
    execv(program.c_str(), invocation.words.data());
    return fail_with_errno(ExitStatus::refused, "cannot run " + program);
}

}  // namespace scanfill
