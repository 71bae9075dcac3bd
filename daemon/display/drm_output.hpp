#pragma once

#include <memory>
#include <vector>

#include "daemon/display/display.hpp"
#include "daemon/display/drm_card.hpp"

namespace scanfill {

// One connector, driven by legacy modeset and page flips. Destroying it puts back what its CRTC showed before.
class DrmOutput final : public Output {
public:
    // Sets the mode, showing black. `before` is what the chosen CRTC shows now.
    static OsResult<std::shared_ptr<DrmOutput>> light(std::shared_ptr<const DrmCard> card, const DrmScanout& before,
                                                      const DrmConnector& connector, const DrmMode& mode);

    DrmOutput(std::shared_ptr<const DrmCard> card, DrmScanout before, const DrmConnector& connector,
              const DrmMode& mode);
    DrmOutput(const DrmOutput&) = delete;
    DrmOutput& operator=(const DrmOutput&) = delete;
    ~DrmOutput() override;

    const OutputInfo& info() const override { return info_; }
    std::span<const Surface> buffers() const override { return surfaces_; }
    Presented present(std::size_t buffer, std::span<const PixelBox> changed) override;
    bool flipping() const override { return flipping_; }

    void flip_ended(std::uint32_t crtc) { flipping_ = flipping_ && crtc != scanout_.crtc; }

private:
    OsResult<> add_buffer();
    OsResult<> set_mode();
    Presented keep_one_buffer();

    std::shared_ptr<const DrmCard> card_;
    DrmScanout before_;
    DrmScanout scanout_;
    OutputInfo info_;
    std::vector<DrmBuffer> buffers_;
    std::vector<Surface> surfaces_;  // of `buffers_`
    bool lit_ = false;               // our mode is set
    bool flipping_ = false;
};

}  // namespace scanfill
