#include "daemon/display/fbdev.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spdlog/spdlog.h>
#include <xf86drm.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "daemon/display/fbdev_output.hpp"

namespace scanfill {
namespace {

// Such as "fb1", also through a link that udev made.
std::string kernel_name(const std::string& path) {
    std::error_code missing;
    return std::filesystem::weakly_canonical(path, missing).filename();
}

std::vector<std::string> framebuffer_paths(const DisplaySettings& settings) {
    if (!settings.device.empty()) return {settings.device};
    std::vector<std::string> paths;
    for (int number = 0; number < FB_MAX; ++number) {
        std::string path = fmt::format("/dev/fb{}", number);
        if (access(path.c_str(), F_OK) == 0) paths.push_back(std::move(path));
    }
    return paths;
}

// The DRM card that emulates this framebuffer; empty if it has a driver of its own.
std::string emulating_card(const std::string& path) {
    std::error_code missing;
    const std::string cards = "/sys/class/graphics/" + kernel_name(path) + "/device/drm";
    for (const auto& entry : std::filesystem::directory_iterator(cards, missing)) {
        const std::string name = entry.path().filename();
        if (name.starts_with("card")) return "/dev/dri/" + name;
    }
    return {};
}

// Whoever opens a free card becomes its master.
bool has_other_master(const std::string& card) {
    const UniqueFd fd(open(card.c_str(), O_RDWR | O_CLOEXEC));
    return fd && drmIsMaster(fd.get()) == 0;
}

// EALREADY if it is left to DRM, and EBUSY if another program holds its card.
OsResult<Framebuffer> open_if_usable(const std::string& path, const DisplaySettings& settings) {
    const auto unused = [&](int code, const std::string& why) {
        return tl::unexpected(OsError{code, path + " is not used: " + why});
    };
    if (const std::string card = emulating_card(path); !card.empty()) {
        if (settings.backend != Backend::fbdev && settings.device.empty()) {
            return unused(EALREADY, "it only stands in for " + card);
        }
        if (has_other_master(card)) return unused(EBUSY, "another program holds the screen, through " + card);
    }
    return Framebuffer::open(path).and_then([&](Framebuffer device) -> OsResult<Framebuffer> {
        if (settings.for_output(device.name).enabled.value_or(true)) return device;
        return unused(EPERM, "the settings turn it off");
    });
}

class FbdevDisplay final : public Display {
public:
    explicit FbdevDisplay(DisplaySettings settings) : settings_(std::move(settings)) { rescan(); }

    std::string_view backend() const override { return "fbdev"; }
    std::span<const std::shared_ptr<Output>> outputs() const override { return outputs_; }
    std::optional<Time> next_wake() const override { return retry_at_; }

    void rescan() override {
        retry_at_.reset();
        std::erase_if(lit_, [](const Lit& lit) { return !lit.output->alive(); });
        const std::vector<std::string> paths = framebuffer_paths(settings_);
        std::set<std::string> troubles;
        if (paths.empty() && settings_.backend == Backend::fbdev) troubles.emplace("there is no /dev/fb device");
        for (const std::string& path : paths) {
            if (std::ranges::count(lit_, path, &Lit::path) > 0) continue;
            const OsResult<> result = light(path);
            if (result || result.error().code == EALREADY) continue;
            troubles.insert(result.error().message);
            // No event tells when a master leaves.
            if (result.error().code == EBUSY) retry_at_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
        }
        for (const std::string& trouble : troubles) {
            if (!logged_.contains(trouble)) spdlog::warn("{}", trouble);
        }
        logged_ = std::move(troubles);
        outputs_.clear();
        for (const Lit& lit : lit_) outputs_.push_back(lit.output);
    }

private:
    struct Lit {
        std::string path;
        std::shared_ptr<FbdevOutput> output;
    };

    OsResult<> light(const std::string& path) {
        return open_if_usable(path, settings_)
            .and_then([&](Framebuffer device) {
                const OutputSettings wish = settings_.for_output(device.name);
                if (wish.size.value_or(device.layout.size) != device.layout.size ||
                    wish.format.value_or(device.layout.format) != device.layout.format) {
                    spdlog::warn("{} keeps its own size and format; fbset or the boot options change them", path);
                }
                return FbdevOutput::light(std::move(device), wish);
            })
            .map([&](std::shared_ptr<FbdevOutput> output) { lit_.push_back({path, std::move(output)}); });
    }

    DisplaySettings settings_;
    std::vector<Lit> lit_;
    std::vector<std::shared_ptr<Output>> outputs_;
    std::set<std::string> logged_;
    std::optional<Time> retry_at_;
};

}  // namespace

bool names_framebuffer(const DisplaySettings& settings) {
    return kernel_name(settings.device).starts_with("fb");
}

std::unique_ptr<Display> open_fbdev(const DisplaySettings& settings) {
    return std::make_unique<FbdevDisplay>(settings);
}

std::string probe_fbdev(const DisplaySettings& settings) {
    DisplaySettings asked = settings;
    if (settings.backend != Backend::fbdev && !names_framebuffer(settings)) asked.device.clear();
    std::string report;
    for (const std::string& path : framebuffer_paths(asked)) {
        const OsResult<Framebuffer> device = open_if_usable(path, asked);
        if (!device) {
            report += device.error().message + "\n";
            continue;
        }
        const FbdevLayout& layout = device->layout;
        const std::string_view driver(device->fixed.id, strnlen(device->fixed.id, sizeof device->fixed.id));
        report += fmt::format("{} ({}): {}x{}, {}, {}\n", path, driver, layout.size.width, layout.size.height,
                              layout_of(layout.format).name, layout.can_pan ? "two buffers" : "one buffer");
    }
    return report.empty() ? "no framebuffer devices (/dev/fb*)\n" : report;
}

}  // namespace scanfill
