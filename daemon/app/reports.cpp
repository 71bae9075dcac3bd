#include "daemon/app/reports.hpp"

#include <fmt/core.h>

#include <array>
#include <ctime>

#include "core/protocol/json.hpp"
#include "core/raster/simd.hpp"

namespace scanfill {

std::string outputs_report(const DisplayStatus& status) {
    std::string outputs;
    for (const auto& [info, view] : status.outputs) {
        outputs += fmt::format(
            R"({}{{"name":{},"width":{},"height":{},"refresh":{:.5g},"format":"{}","rotation":{},"x":{},"y":{}}})",
            outputs.empty() ? "" : ",", json_string(info.name), view.size.width, view.size.height, info.refresh,
            layout_of(info.format).name, degrees_of(info.rotation), static_cast<int>(view.corner.x),
            static_cast<int>(view.corner.y));
    }
    return "[" + outputs + "]";
}

std::string info_report(const DisplayStatus& status) {
    const Size size = status.desk();
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    tzset();
    localtime_r(&now, &local);
    std::array<char, 64> time{};
    std::strftime(time.data(), time.size(), "%FT%T%z", &local);

    return fmt::format(R"({{"version":"{}","width":{},"height":{},"backend":"{}","simd":"{}","outputs":{},)"
                       R"("power":"{}","held":{},"time":"{}","zone":{}}})",
                       SCANFILL_VERSION, size.width, size.height, status.backend, simd_name(), outputs_report(status),
                       status.powered ? "on" : "off", status.held, time.data(), json_string(local.tm_zone));
}

std::string stats_report(const FrameStats& stats, std::uint64_t commands, std::size_t nodes) {
    const double mean = stats.frames > 0 ? stats.total_time.count() / static_cast<double>(stats.frames) : 0;
    return fmt::format(R"({{"frames":{},"pixels_written":{},"commands":{},"nodes":{},)"
                       R"("last_frame_ms":{:.3f},"mean_frame_ms":{:.3f},"max_frame_ms":{:.3f}}})",
                       stats.frames, stats.pixels_written, commands, nodes, stats.last_time.count(), mean,
                       stats.longest_time.count());
}

}  // namespace scanfill
