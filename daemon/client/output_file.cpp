#include "daemon/client/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>

namespace scanfill {
namespace {

bool write_all(int descriptor, std::span<const std::uint8_t> content) {
    while (!content.empty()) {
        const ssize_t count = write(descriptor, content.data(), content.size());
        if (count < 0) return false;
        content = content.subspan(count);
    }
    return true;
}

// Some file systems report a full disk only on closing.
bool write_and_close(int descriptor, std::span<const std::uint8_t> content) {
    if (descriptor < 0) return false;
    const bool written = write_all(descriptor, content);
    return close(descriptor) == 0 && written;
}

mode_t new_file_mode() {
    const mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~mask;
}

bool replace_file(const std::string& path, mode_t mode, std::span<const std::uint8_t> content) {
    std::string draft = path.substr(0, path.rfind('/') + 1) + ".scanfill-XXXXXX";
    const int descriptor = mkostemp(draft.data(), O_CLOEXEC);
    if (descriptor < 0) return false;
    fchmod(descriptor, mode);  // FAT has no modes, and refuses
    if (write_and_close(descriptor, content) && std::rename(draft.c_str(), path.c_str()) == 0) return true;
    const int cause = errno;
    unlink(draft.c_str());
    errno = cause;
    return false;
}

bool store(const std::string& path, std::span<const std::uint8_t> content) {
    if (path == "-") return write_all(STDOUT_FILENO, content);
    struct stat old{};
    if (stat(path.c_str(), &old) != 0) return replace_file(path, new_file_mode(), content);
    if (!S_ISREG(old.st_mode)) return write_and_close(open(path.c_str(), O_WRONLY | O_CLOEXEC), content);
    std::array<char, PATH_MAX> target{};
    return access(path.c_str(), W_OK) == 0 && realpath(path.c_str(), target.data()) != nullptr &&
           replace_file(target.data(), old.st_mode & ACCESSPERMS, content);
}

}  // namespace

Attempt<> write_output_file(const std::string& path, std::span<const std::uint8_t> content) {
    if (store(path, content)) return {};
    return fail_with_errno(ExitStatus::refused, "cannot write " + path);
}

}  // namespace scanfill
