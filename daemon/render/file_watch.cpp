#include "daemon/render/file_watch.hpp"

#include <sys/inotify.h>

#include <algorithm>
#include <array>
#include <filesystem>

namespace scanfill {

FileWatch::FileWatch(std::string path) : path_(std::move(path)), events_(inotify_init1(IN_CLOEXEC)) {}

Attempt<> FileWatch::arm() {
    if (!events_) return fail_with_errno(ExitStatus::refused, "cannot watch " + path_);
    std::vector<std::filesystem::path> files{std::filesystem::absolute(path_)};
    std::error_code missing;
    if (auto target = std::filesystem::canonical(path_, missing); !missing) files.push_back(std::move(target));
    entries_.clear();
    for (const std::filesystem::path& file : files) {
        const int folder = inotify_add_watch(events_.get(), file.parent_path().c_str(), IN_CLOSE_WRITE | IN_MOVED_TO);
        if (folder < 0) return fail_with_errno(ExitStatus::refused, "cannot watch " + file.parent_path().string());
        entries_.push_back({folder, file.filename()});
    }
    return {};
}

Attempt<> FileWatch::wait_for_save() {
    alignas(inotify_event) std::array<char, 65536> buffer;
    for (;;) {
        const ssize_t count = read(events_.get(), buffer.data(), buffer.size());
        if (count < 0) return fail_with_errno(ExitStatus::refused, "cannot watch " + path_);
        for (ssize_t at = 0; at < count;) {
            const auto& event = *reinterpret_cast<const inotify_event*>(&buffer[at]);
            at += static_cast<ssize_t>(sizeof event + event.len);
            // Events were lost, or a folder has gone: the next `arm` finds out what is left.
            if ((event.mask & (IN_Q_OVERFLOW | IN_IGNORED)) != 0) return {};
            const auto is_named = [&](const Entry& entry) {
                return entry.folder == event.wd && event.len > 0 && entry.name == event.name;
            };
            if (std::ranges::any_of(entries_, is_named)) return {};
        }
    }
}

}  // namespace scanfill
