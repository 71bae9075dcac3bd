#include "daemon/render/scene_input.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>

#include "core/protocol/reply.hpp"
#include "core/protocol/scene_file.hpp"
#include "daemon/system/os_error.hpp"
#include "daemon/system/unique_fd.hpp"

namespace scanfill {
namespace {

constexpr std::size_t most_file_bytes = std::size_t{1} << 30;
// A file that is no scene at all is wrong on every line.
constexpr std::size_t most_errors_shown = 20;

OsResult<std::string> read_whole_file(const std::string& path) {
    const UniqueFd file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) return cannot("read", path);
    std::string text;
    std::array<char, 65536> chunk;
    while (const ssize_t count = read(file.get(), chunk.data(), chunk.size())) {
        if (count < 0) return cannot("read", path);
        if (text.size() + count > most_file_bytes) return cannot("read more than 1 GiB of", path, EFBIG);
        text.append(chunk.data(), count);
    }
    return text;
}

std::string list_errors(const std::string& path, std::span<const LineError> errors) {
    std::string list;
    for (const LineError& refused : errors.first(std::min(errors.size(), most_errors_shown))) {
        list += fmt::format("{}:{}: {}\n", path, refused.line, describe(refused.error));
    }
    if (errors.size() > most_errors_shown) {
        list += fmt::format("{}: and {} more\n", path, errors.size() - most_errors_shown);
    }
    return list;
}

}  // namespace

tl::expected<Scene, std::string> read_scene_file(const std::string& path) {
    const OsResult<std::string> text = read_whole_file(path);
    if (!text) return tl::make_unexpected("scanfill: " + text.error().message + '\n');
    auto scene = load_scene(*text);
    if (!scene) return tl::make_unexpected(list_errors(path, scene.error()));
    return std::move(*scene);
}

}  // namespace scanfill
