#include "daemon/app/captures.hpp"

#include <fmt/core.h>

#include "core/color/png.hpp"
#include "core/protocol/base64.hpp"
#include "core/raster/readback.hpp"

namespace scanfill {
namespace {

tl::unexpected<Error> no_screen() {
    return refuse(ErrorCode::state, "no screen is lit; the daemon's log says why");
}

}  // namespace

Reply pixel_reply(const Surface* shown, Point at) {
    if (shown == nullptr) return no_screen();
    if (at.x < 0 || at.y < 0 || at.x >= shown->width || at.y >= shown->height) {
        return refuse(ErrorCode::value,
                      fmt::format("pixel {} {} is off the screen: x runs from 0 to {}, and y from 0 to {}", at.x, at.y,
                                  shown->width - 1, shown->height - 1));
    }
    const auto x = static_cast<int>(at.x);
    const auto y = static_cast<int>(at.y);
    const std::vector<std::uint8_t> rgb = read_rgb(*shown, {x, y, x + 1, y + 1});
    return fmt::format("\"#{:02x}{:02x}{:02x}\"", rgb[0], rgb[1], rgb[2]);
}

Result<Capture> capture(const Surface* shown) {
    if (shown == nullptr) return no_screen();
    return Capture{{shown->width, shown->height}, read_rgb(*shown, {0, 0, shown->width, shown->height})};
}

Reply screenshot_reply(const Capture& picture) {
    const auto [width, height] = picture.size;
    const auto png = encode_png(picture.rgb, width, height);
    if (!png) return refuse(ErrorCode::failed, png.error());
    std::string json = fmt::format(R"({{"width":{},"height":{},"png":")", width, height);
    append_base64(json, *png);
    json += "\"}";
    return json;
}

}  // namespace scanfill
