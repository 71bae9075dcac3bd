#include "daemon/assets/source.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <filesystem>

#include "core/color/css_text.hpp"
#include "core/protocol/base64.hpp"

namespace scanfill {
namespace {

namespace fs = std::filesystem;

tl::unexpected<Error> unreadable(int code = errno) {
    const ErrorCode kind = code == ENOENT || code == ENOTDIR ? ErrorCode::not_found
                           : code == EACCES                  ? ErrorCode::denied
                                                             : ErrorCode::failed;
    return refuse(kind, "cannot be read: " + std::generic_category().message(code));
}

tl::unexpected<Error> forbidden(const SourceRule& rule) {
    std::string list;
    for (const std::string& directory : rule.directories) list += (list.empty() ? "" : ", ") + directory;
    return refuse(ErrorCode::denied,
                  fmt::format("is not in an asset directory ({}); use the full path of a file in one, or a data: URI",
                              list.empty() ? "there are none" : list));
}

// Unlike realpath it goes on past what is missing, so that the answer does not tell what exists.
fs::path without_links(const fs::path& path, int& links_left) {
    fs::path result;
    for (const fs::path& part : path) {
        if (part == "..") {
            result = result.parent_path();
        } else if (part != "." && !part.empty()) {
            result /= part;
            std::error_code is_no_link;
            const fs::path target = fs::read_symlink(result, is_no_link);
            if (!is_no_link && --links_left >= 0) result = without_links(result.parent_path() / target, links_left);
        }
    }
    return result;
}

// Empty for links that go round in a circle.
fs::path real_place(const fs::path& path) {
    int links_left = 40;
    std::error_code ignored;
    fs::path place = without_links(fs::absolute(path, ignored), links_left);
    return links_left >= 0 ? place : fs::path();
}

// The directories are looked up each time, because a stick or a share may come and go.
bool permits(const SourceRule& rule, const fs::path& place) {
    return std::ranges::any_of(rule.directories, [&](const std::string& directory) {
        const fs::path top = real_place(directory);
        return !top.empty() && std::ranges::mismatch(top, place).in1 == top.end();
    });
}

Result<UniqueFd> open_permitted(std::string_view src, const SourceRule& rule) {
    if (src.size() >= PATH_MAX || (rule.base.empty() && !src.starts_with('/'))) return forbidden(rule);
    const fs::path place = real_place(fs::path(rule.base) / src);
    if (!permits(rule, place)) return forbidden(rule);
    // This pins the file without opening it. All else goes by the pin, so swapping in a link gains nothing.
    const UniqueFd pin(open(place.c_str(), O_PATH | O_CLOEXEC));
    struct stat status{};
    if (!pin || fstat(pin.get(), &status) != 0) return unreadable();
    const std::string pinned = fmt::format("/proc/self/fd/{}", pin.get());
    std::error_code failure;
    const fs::path found = fs::read_symlink(pinned, failure);
    if (failure) return refuse(ErrorCode::failed, "cannot be checked without /proc; mount it");
    if (!permits(rule, found)) return forbidden(rule);
    if (!S_ISREG(status.st_mode)) return refuse(ErrorCode::value, "is not a regular file");
    UniqueFd file(open(pinned.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    if (!file) return unreadable();
    return file;
}

// `append` adds some of the bytes from an offset on, and answers as write does.
Result<Source> copied_source(std::size_t size, std::size_t most_bytes, const auto& append) {
    if (size > most_bytes) {
        return refuse(ErrorCode::limit, fmt::format("has {} bytes; a file may have at most {}", size, most_bytes));
    }
    UniqueFd copy(memfd_create("source", MFD_CLOEXEC | MFD_ALLOW_SEALING));
    if (!copy) return unreadable();
    std::size_t done = 0;
    while (done < size) {
        const ssize_t count = append(copy.get(), done);
        if (count < 0) return unreadable();
        if (count == 0) break;
        done += static_cast<std::size_t>(count);
    }
    if (done == 0) return refuse(ErrorCode::value, "is empty");
    // Whoever is lent the descriptor cannot pull the pages from under the mapping.
    if (fcntl(copy.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) != 0) return unreadable();
    OsResult<Mapping> mapping = Mapping::of_file(copy.get(), 0, done);
    if (!mapping) return unreadable(mapping.error().code);
    return Source{std::move(copy), std::move(*mapping)};
}

std::vector<std::uint8_t> percent_decoded(std::string_view text) {
    std::vector<std::uint8_t> bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        auto byte = static_cast<std::uint8_t>(text[at]);
        if (std::uint8_t coded = 0; byte == '%' && at + 2 < text.size()) {
            const char* const digits = &text[at + 1];
            if (std::from_chars(digits, digits + 2, coded, 16).ptr == digits + 2) {
                byte = coded;
                at += 2;
            }
        }
        bytes.push_back(byte);
    }
    return bytes;
}

// The type that the URI states is ignored, as a file's name is.
Result<Source> read_data_uri(std::string_view uri, std::size_t most_bytes) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) return refuse(ErrorCode::value, "has no comma; use data:TYPE;base64,DATA");
    const std::string_view head = uri.substr(0, comma);
    const std::string_view data = uri.substr(comma + 1);
    const auto bytes =
        same_name(head.substr(head.rfind(';') + 1), "base64") ? decode_base64(data) : percent_decoded(data);
    if (!bytes) return refuse(ErrorCode::value, "is not valid base64");
    return copied_source(bytes->size(), most_bytes, [&](int copy, std::size_t done) {
        return write(copy, bytes->data() + done, bytes->size() - done);
    });
}

}  // namespace

Result<Source> read_source(std::string_view src, const SourceRule& rule, std::size_t most_bytes) {
    if (take_prefix(src, "data:")) return read_data_uri(src, most_bytes);
    return open_permitted(src, rule).and_then([&](const UniqueFd& file) -> Result<Source> {
        struct stat status{};
        if (fstat(file.get(), &status) != 0) return unreadable();
        const auto size = static_cast<std::size_t>(status.st_size);
        return copied_source(size, most_bytes, [&](int copy, std::size_t done) {
            return sendfile(copy, file.get(), nullptr, size - done);
        });
    });
}

}  // namespace scanfill
