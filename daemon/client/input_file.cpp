#include "daemon/client/input_file.hpp"

#include <fcntl.h>

#include <array>

#include "daemon/system/unique_fd.hpp"

namespace scanfill {
namespace {

constexpr std::size_t most_file_bytes = std::size_t{1} << 30;
constexpr std::size_t most_faults_shown = 20;

}  // namespace

Attempt<std::string> read_input_file(const std::string& path) {
    const UniqueFd file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) return fail_with_errno(ExitStatus::refused, "cannot read " + path);
    std::string text;
    std::array<char, 65536> chunk;
    while (const ssize_t count = read(file.get(), chunk.data(), chunk.size())) {
        if (count < 0) return fail_with_errno(ExitStatus::refused, "cannot read " + path);
        if (text.size() + count > most_file_bytes) {
            return fail(ExitStatus::refused, "cannot read more than 1 GiB of " + path);
        }
        text.append(chunk.data(), count);
    }
    return text;
}

std::string folder_of(const std::string& path) {
    const std::size_t slash = path.rfind('/');
    return slash == std::string::npos ? "./" : path.substr(0, slash + 1);
}

void FaultList::add(std::size_t line, std::string_view cause) {
    if (++count_ <= most_faults_shown) shown_ += path_ + ':' + std::to_string(line) + ": " + std::string(cause) + '\n';
}

std::string FaultList::text() const {
    if (count_ <= most_faults_shown) return shown_;
    return shown_ + path_ + ": and " + std::to_string(count_ - most_faults_shown) + " more\n";
}

}  // namespace scanfill
