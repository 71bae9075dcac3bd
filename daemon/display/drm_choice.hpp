// Which screen to light, and how.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "daemon/display/drm_card.hpp"

namespace scanfill {

struct ModeWish {
    std::optional<Size> size;
    std::optional<double> refresh;  // in Hz
};

Size size_of(const DrmMode& mode);
// In Hz.
double refresh_of(const DrmMode& mode);

// The connectors worth trying, best first. Those of unknown status count only when none is connected.
std::vector<DrmConnector> usable_connectors(std::span<const DrmConnector> connectors);

// The modes in the order to try them: the size wished for, else the screen's preferred mode, then ever smaller ones.
// A mode of more pixels than 2560x1600 comes last unless it is wished for, as 4K overtaxes small boards.
std::vector<DrmMode> ranked_modes(std::span<const DrmMode> modes, const ModeWish& wish);

}  // namespace scanfill
