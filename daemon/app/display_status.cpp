#include "daemon/app/display_status.hpp"

#include <algorithm>

#include "core/raster/orientation.hpp"

namespace scanfill {

std::vector<PlacedOutput> place_outputs(std::span<const OutputInfo> outputs) {
    std::vector<PlacedOutput> placed;
    Size desk;
    for (const OutputInfo& info : outputs) {
        const Size size = turned(info.size, info.rotation);
        const auto [x, y] = info.position.value_or(Position{});
        desk = {std::max(desk.width, x + size.width), std::max(desk.height, y + size.height)};
        const Point corner{static_cast<double>(x), static_cast<double>(y)};
        placed.push_back({info, {.size = size, .corner = corner, .name = info.name}});
    }
    if (std::ranges::any_of(outputs, [](const OutputInfo& info) { return info.position.has_value(); })) {
        for (PlacedOutput& output : placed) output.viewport.desk = desk;
    }
    return placed;
}

}  // namespace scanfill
