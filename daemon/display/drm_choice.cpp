#include "daemon/display/drm_choice.hpp"

#include <drm_fourcc.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <tuple>

#include "core/raster/tiles.hpp"

namespace scanfill {
namespace {

constexpr double usual_refresh = 60;

// Best first. A twin with alpha comes after the plain format, as it makes some hardware blend.
constexpr auto drawable_formats = std::to_array<DrmFormat>({
    {PixelFormat::xrgb8888, DRM_FORMAT_XRGB8888},
    {PixelFormat::xrgb8888, DRM_FORMAT_ARGB8888},
    {PixelFormat::xbgr8888, DRM_FORMAT_XBGR8888},
    {PixelFormat::xbgr8888, DRM_FORMAT_ABGR8888},
    {PixelFormat::rgbx8888, DRM_FORMAT_RGBX8888},
    {PixelFormat::rgbx8888, DRM_FORMAT_RGBA8888},
    {PixelFormat::bgrx8888, DRM_FORMAT_BGRX8888},
    {PixelFormat::bgrx8888, DRM_FORMAT_BGRA8888},
    {PixelFormat::rgb888, DRM_FORMAT_RGB888},
    {PixelFormat::bgr888, DRM_FORMAT_BGR888},
    {PixelFormat::rgb565, DRM_FORMAT_RGB565},
    {PixelFormat::bgr565, DRM_FORMAT_BGR565},
    {PixelFormat::xrgb1555, DRM_FORMAT_XRGB1555},
    {PixelFormat::xrgb1555, DRM_FORMAT_ARGB1555},
    {PixelFormat::xbgr1555, DRM_FORMAT_XBGR1555},
    {PixelFormat::xbgr1555, DRM_FORMAT_ABGR1555},
    {PixelFormat::c8, DRM_FORMAT_C8},
});

// Gives list `who` a free CRTC, or one whose holder can move to another.
bool find_crtc(std::size_t who, std::span<const std::vector<std::uint32_t>> choices, std::vector<std::uint32_t>& given,
               std::set<std::uint32_t>& tried) {
    const auto holder_of = [&](std::uint32_t crtc) {
        return static_cast<std::size_t>(std::ranges::find(given, crtc) - given.begin());
    };
    const std::vector<std::uint32_t>& mine = choices[who];
    auto found = std::ranges::find(mine, given.size(), holder_of);
    if (found == mine.end()) {
        found = std::ranges::find_if(mine, [&](std::uint32_t crtc) {
            return tried.insert(crtc).second && find_crtc(holder_of(crtc), choices, given, tried);
        });
    }
    if (found != mine.end()) given[who] = *found;
    return found != mine.end();
}

std::int64_t pixels_of(const DrmMode& mode) {
    return std::int64_t{mode.hdisplay} * mode.vdisplay;
}

bool is_interlaced(const DrmMode& mode) {
    return (mode.flags & DRM_MODE_FLAG_INTERLACE) != 0;
}

}  // namespace

bool is_preferred(const DrmMode& mode) {
    return (mode.type & DRM_MODE_TYPE_PREFERRED) != 0;
}

Size size_of(const DrmMode& mode) {
    return {mode.hdisplay, mode.vdisplay};
}

double refresh_of(const DrmMode& mode) {
    const double dots = static_cast<double>(mode.htotal) * mode.vtotal;
    const double rate = dots > 0 ? 1000.0 * mode.clock / dots * (is_interlaced(mode) ? 2 : 1) : 0;
    // Panels with memory of their own give a dummy clock.
    return rate >= 10 ? rate : usual_refresh;
}

std::optional<std::string> reason_to_skip(const DrmConnector& connector, const DisplaySettings& settings,
                                          bool any_connected) {
    const std::optional<bool> enabled = settings.for_output(connector.name).enabled;
    if (!enabled.value_or(true)) return "it is disabled in the settings";
    if (connector.status == DRM_MODE_DISCONNECTED) return "no screen is plugged in";
    const bool insisted = enabled.has_value() && enabled != settings.for_output("").enabled;
    if (connector.status != DRM_MODE_CONNECTED && any_connected && !insisted) {
        return "it cannot tell if a screen is plugged in, and another is";
    }
    if (connector.modes.empty()) return "the screen offers no modes; it may be asleep";
    return std::nullopt;
}

bool has_connected(const DrmResources& resources, const DisplaySettings& settings) {
    return std::ranges::any_of(resources.connectors, [&](const DrmConnector& connector) {
        return connector.status == DRM_MODE_CONNECTED && !reason_to_skip(connector, settings, true);
    });
}

std::vector<std::uint32_t> ranked_crtcs(const DrmConnector& connector, std::span<const DrmCrtc> all,
                                        std::optional<int> wish) {
    std::vector<std::uint32_t> ranked = connector.crtcs;
    if (wish) {
        const std::uint32_t wanted = static_cast<std::size_t>(*wish) < all.size() ? all[*wish].id : 0;
        std::erase_if(ranked, [&](std::uint32_t crtc) { return crtc != wanted; });
    }
    if (const auto present = std::ranges::find(ranked, connector.present_crtc); present != ranked.end()) {
        std::rotate(ranked.begin(), present, present + 1);
    }
    return ranked;
}

std::vector<std::uint32_t> share_out_crtcs(std::span<const std::vector<std::uint32_t>> choices) {
    std::vector<std::uint32_t> given(choices.size());
    for (std::size_t who = 0; who < choices.size(); ++who) {
        std::set<std::uint32_t> tried;
        find_crtc(who, choices, given, tried);
    }
    return given;
}

std::vector<DrmFormat> ranked_formats(std::span<const std::uint32_t> fourccs, int preferred_depth,
                                      std::optional<PixelFormat> wish) {
    std::vector<DrmFormat> ranked;
    std::ranges::copy_if(drawable_formats, std::back_inserter(ranked),
                         [&](DrmFormat format) { return std::ranges::count(fourccs, format.fourcc) > 0; });
    std::ranges::stable_sort(ranked, {}, [&](DrmFormat format) {
        const PixelLayout& layout = layout_of(format.pixels);
        const int depth = layout.red.bits + layout.green.bits + layout.blue.bits;
        return std::tuple(format.pixels != wish, depth < 24, format.pixels == PixelFormat::c8,
                          depth != preferred_depth);
    });
    return ranked;
}

std::vector<DrmMode> ranked_modes(std::span<const DrmMode> modes, const ModeWish& wish) {
    std::vector<DrmMode> ranked;
    std::ranges::copy_if(modes, std::back_inserter(ranked),
                         [](const DrmMode& mode) { return std::max(mode.hdisplay, mode.vdisplay) <= max_screen_side; });
    const auto found = std::ranges::find_if(modes, is_preferred);
    const std::optional<Size> native = found == modes.end() ? std::nullopt : std::optional(size_of(*found));
    const std::int64_t max_default_pixels = std::int64_t{wish.largest.width} * wish.largest.height;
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
