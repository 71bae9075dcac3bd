#include "daemon/display/drm_choice.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>

#include "core/raster/tiles.hpp"

namespace scanfill {
namespace {

constexpr std::int64_t max_default_pixels = std::int64_t{2560} * 1600;
constexpr double usual_refresh = 60;

std::int64_t pixels_of(const DrmMode& mode) {
    return std::int64_t{mode.hdisplay} * mode.vdisplay;
}

bool is_preferred(const DrmMode& mode) {
    return (mode.type & DRM_MODE_TYPE_PREFERRED) != 0;
}

bool is_interlaced(const DrmMode& mode) {
    return (mode.flags & DRM_MODE_FLAG_INTERLACE) != 0;
}

}  // namespace

Size size_of(const DrmMode& mode) {
    return {mode.hdisplay, mode.vdisplay};
}

double refresh_of(const DrmMode& mode) {
    const double dots = static_cast<double>(mode.htotal) * mode.vtotal;
    const double rate = dots > 0 ? 1000.0 * mode.clock / dots * (is_interlaced(mode) ? 2 : 1) : 0;
    // Panels with memory of their own give a dummy clock.
    return rate >= 10 ? rate : usual_refresh;
}

std::vector<DrmConnector> usable_connectors(std::span<const DrmConnector> connectors) {
    std::vector<DrmConnector> usable;
    for (const drmModeConnection status : {DRM_MODE_CONNECTED, DRM_MODE_UNKNOWNCONNECTION}) {
        std::ranges::copy_if(connectors, std::back_inserter(usable), [&](const DrmConnector& connector) {
            return connector.status == status && !connector.modes.empty() && !connector.crtcs.empty();
        });
        if (!usable.empty()) break;
    }
    return usable;
}

std::vector<DrmMode> ranked_modes(std::span<const DrmMode> modes, const ModeWish& wish) {
    std::vector<DrmMode> ranked;
    std::ranges::copy_if(modes, std::back_inserter(ranked),
                         [](const DrmMode& mode) { return std::max(mode.hdisplay, mode.vdisplay) <= max_screen_side; });
    const auto found = std::ranges::find_if(modes, is_preferred);
    const std::optional<Size> native = found == modes.end() ? std::nullopt : std::optional(size_of(*found));
    const std::int64_t ceiling = native ? std::min(pixels_of(*found), max_default_pixels) : max_default_pixels;

    std::ranges::stable_sort(ranked, {}, [&](const DrmMode& mode) {
        const Size size = size_of(mode);
        const bool too_large = pixels_of(mode) > ceiling;
        const bool other_shape = native && size.width * native->height != size.height * native->width;
        const bool chosen_by_screen = is_preferred(mode) && !wish.refresh;
        return std::tuple(size != wish.size, too_large, is_interlaced(mode), other_shape,
                          too_large ? pixels_of(mode) : -pixels_of(mode), !chosen_by_screen,
                          std::abs(refresh_of(mode) - wish.refresh.value_or(usual_refresh)));
    });
    return ranked;
}

}  // namespace scanfill
