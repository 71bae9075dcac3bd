#pragma once

#include "daemon/display/drm_legacy.hpp"

namespace scanfill {

// A real card, driven by atomic commits: a modeset is checked before it touches the screen, and a flip says what
// changed.
class AtomicCard final : public LegacyCard {
public:
    using LegacyCard::LegacyCard;

    bool is_atomic() const override { return true; }
    OsResult<> light(const DrmScanout& scanout) override;
    OsResult<> power_off(const DrmScanout& scanout) override;
    OsResult<> flip(std::uint32_t crtc, std::uint32_t framebuffer, std::span<const PixelBox> changed) override;
};

}  // namespace scanfill
