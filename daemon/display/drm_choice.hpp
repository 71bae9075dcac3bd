// Which screen to light, and how.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "daemon/display/drm_card.hpp"
#include "daemon/display/settings.hpp"

namespace scanfill {

struct ModeWish {
    std::optional<Size> size;
    std::optional<double> refresh;  // in Hz
    Size largest = DisplaySettings{}.largest_mode;
};

bool is_preferred(const DrmMode& mode);
Size size_of(const DrmMode& mode);
// In Hz.
double refresh_of(const DrmMode& mode);

// Why a connector is not to be lit; nothing if it is. One of unknown status may have a screen, so it counts if it is
// enabled by name, or if nothing on the machine is connected.
std::optional<std::string> reason_to_skip(const DrmConnector& connector, const DisplaySettings& settings,
                                          bool any_connected);
// Whether a screen that the settings allow is known to be plugged in.
bool has_connected(const DrmResources& resources, const DisplaySettings& settings);

// The CRTCs that may drive a connector, best first. Keeping the one that it has spares a blank moment.
std::vector<std::uint32_t> ranked_crtcs(const DrmConnector& connector, std::span<const DrmCrtc> all,
                                        std::optional<int> wish);
// One CRTC from each list, or 0, such that as many lists as possible get one. Earlier lists have the first pick.
std::vector<std::uint32_t> share_out_crtcs(std::span<const std::vector<std::uint32_t>> choices);

// The formats that we can draw in the order to try them: the one wished for, then those of 24 bits or more, then
// those of the driver's preferred depth.
std::vector<DrmFormat> ranked_formats(std::span<const std::uint32_t> fourccs, int preferred_depth,
                                      std::optional<PixelFormat> wish);

// The modes in the order to try them: the size wished for, else the screen's preferred mode, then ever smaller ones.
// A mode of more pixels than the largest comes last unless it is wished for.
std::vector<DrmMode> ranked_modes(std::span<const DrmMode> modes, const ModeWish& wish);

}  // namespace scanfill
