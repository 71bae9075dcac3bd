#include "daemon/display/drm_output.hpp"

#include <spdlog/spdlog.h>

#include "daemon/display/drm_choice.hpp"

namespace scanfill {

OsResult<std::shared_ptr<DrmOutput>> DrmOutput::light(std::shared_ptr<const DrmCard> card, const DrmScanout& before,
                                                      const DrmConnector& connector, const DrmMode& mode) {
    auto output = std::make_shared<DrmOutput>(std::move(card), before, connector, mode);
    // A modeset can wipe video memory, so it comes before any drawing.
    const OsResult<> lit = output->add_buffer().and_then([&] { return output->set_mode(); });
    if (!lit) return tl::unexpected(lit.error());
    if (const OsResult<> second = output->add_buffer(); !second) {
        spdlog::warn("{}: {}; drawing into the buffer on show", connector.name, second.error().message);
    }
    return output;
}

DrmOutput::DrmOutput(std::shared_ptr<const DrmCard> card, DrmScanout before, const DrmConnector& connector,
                     const DrmMode& mode)
    : card_(std::move(card)),
      before_(std::move(before)),
      scanout_{.crtc = before_.crtc, .mode = mode, .connectors = {connector.id}},
      info_{connector.name, size_of(mode), refresh_of(mode)} {}

DrmOutput::~DrmOutput() {
    if (lit_) {
        if (const OsResult<> restored = card_->set_scanout(before_); !restored) {
            spdlog::warn("{}: not restored: {}", info_.name, restored.error().message);
        }
    }
    for (DrmBuffer& buffer : buffers_) card_->destroy(std::move(buffer));
}

OsResult<> DrmOutput::add_buffer() {
    return card_->create_buffer(info_.size).map([this](DrmBuffer buffer) {
        surfaces_.push_back(buffer.surface);
        buffers_.push_back(std::move(buffer));
    });
}

OsResult<> DrmOutput::set_mode() {
    scanout_.framebuffer = buffers_.front().framebuffer;
    OsResult<> result = card_->become_master().and_then([this] { return card_->set_scanout(scanout_); });
    lit_ = result.has_value();
    flipping_ = false;
    return result;
}

Presented DrmOutput::present(std::size_t buffer, std::span<const PixelBox> changed) {
    if (!lit_) {
        if (!set_mode()) return Presented::failed;
        spdlog::info("{}: lit again", info_.name);
        return Presented::reset;
    }
    const std::uint32_t framebuffer = buffers_[buffer].framebuffer;
    const bool flips = buffers_.size() > 1;
    const OsResult<> result = flips ? card_->flip(scanout_.crtc, framebuffer) : card_->mark_dirty(framebuffer, changed);
    if (result) {
        scanout_.framebuffer = framebuffer;
        flipping_ = flips;
        return flips ? Presented::flipping : Presented::shown;
    }
    if (result.error().code == EBUSY) return Presented::busy;
    if (result.error().code == ENOMEM && flips) return keep_one_buffer();
    spdlog::warn("{}: {}; will keep trying", info_.name, result.error().message);
    lit_ = false;
    return Presented::failed;
}

// Both buffers must be in video memory during a flip, and a driver may find out only then that they do not fit.
Presented DrmOutput::keep_one_buffer() {
    spdlog::warn("{}: too little video memory to flip; drawing into the buffer on show", info_.name);
    if (buffers_.front().framebuffer != scanout_.framebuffer) std::swap(buffers_.front(), buffers_.back());
    card_->destroy(std::move(buffers_.back()));
    buffers_.pop_back();
    surfaces_ = {buffers_.front().surface};
    return Presented::reset;
}

}  // namespace scanfill
