#include "daemon/input/probe.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>

#include "daemon/input/devices.hpp"
#include "daemon/input/keyboard.hpp"

namespace scanfill {
namespace {

// Empty for a device that can be used.
std::string why_unused(const DeviceNode& node, const InputSettings& settings) {
    if (!settings.for_device(node.name).enabled) return "the config file turns it off";
    if (node.seat != settings.seat) return fmt::format("it belongs to {}", node.seat);
    if (access(node.path.c_str(), R_OK | W_OK) != 0) {
        return errno == ENOENT ? "its file is missing" : "no permission; add this user to the group input";
    }
    return node.known_to_udev ? "" : "udev does not know it";
}

}  // namespace

std::string probe_input(const InputSettings& settings) {
    const Udev context(udev_new());
    const std::vector<DeviceNode> nodes = list_device_nodes(context.get());
    std::string report = nodes.empty() ? "input devices: none\n" : "input devices:\n";
    for (const DeviceNode& node : nodes) {
        report += fmt::format(R"(  {} "{}" {})", node.path, node.name, fmt::join(node.kinds, ", "));
        const std::string reason = why_unused(node, settings);
        report += reason.empty() ? "\n" : fmt::format(" (not used: {})\n", reason);
    }
    if (!settings.enabled.value_or(true)) report += "  the config file turns all input off\n";
    if (lacks_udev_database(nodes)) report += fmt::format("  {}\n", no_udev_advice);
    if (const auto keyboards = Keyboards::load(settings); !keyboards)
        report += fmt::format("  {}\n", keyboards.error());
    return report;
}

}  // namespace scanfill
