#include "daemon/display/backlight.hpp"

#include <fcntl.h>
#include <linux/fb.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <tuple>
#include <vector>

#include "daemon/system/unique_fd.hpp"

namespace scanfill {
namespace {

constexpr std::string_view backlight_class = "/sys/class/backlight";

template <typename T>
T read_attribute(const std::string& path) {
    T value{};
    std::ifstream(path) >> value;
    return value;
}

OsResult<> write_attribute(const std::string& path, long value) {
    const std::string text = std::to_string(value) + "\n";
    const UniqueFd file(open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
    if (!file || write(file.get(), text.data(), text.size()) < 0) return cannot("write", path);
    return {};
}

long top_level(const std::string& device) {
    return read_attribute<long>(device + "/max_brightness");
}

OsResult<std::string> find_backlight(const std::string& folder) {
    if (folder.empty()) return tl::unexpected(OsError{ENODEV, "a headless screen has no backlight"});
    if (top_level(folder) > 0) return folder;
    // The kernel asks that firmware be preferred to platform, and platform to raw, which is also their sorted order.
    std::vector<std::pair<std::string, std::string>> by_type;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        const std::string device = entry.path();
        if (top_level(device) > 0) by_type.emplace_back(read_attribute<std::string>(device + "/type"), device);
    }
    if (by_type.empty()) {
        return tl::unexpected(
            OsError{ENODEV, "no backlight in " + folder + "; a monitor or TV is dimmed with its own controls"});
    }
    return std::ranges::min(by_type).second;
}

}  // namespace

std::string backlight_folder(const DisplaySettings& settings) {
    if (settings.backlight.empty()) return std::string(settings.backend == Backend::headless ? "" : backlight_class);
    // An absolute path replaces the class's.
    return std::filesystem::path(backlight_class) / settings.backlight;
}

OsResult<> Backlight::set_brightness(double percent) const {
    return find_backlight(folder_).and_then([percent](const std::string& device) {
        const long level = std::lround(static_cast<double>(top_level(device)) * percent / 100);
        return write_attribute(device + "/brightness", percent > 0 ? std::max(level, 1L) : 0);
    });
}

void Backlight::set_power(bool on) {
    if (std::exchange(on_, on) == on) return;
    if (const OsResult<std::string> device = find_backlight(folder_)) {
        std::ignore = write_attribute(*device + "/bl_power", on ? FB_BLANK_UNBLANK : FB_BLANK_POWERDOWN);
    }
}

}  // namespace scanfill
