#include "daemon/display/drm_display.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "daemon/display/drm_choice.hpp"
#include "daemon/display/drm_output.hpp"

namespace scanfill {
namespace {

// What the CRTC that will drive `connector` shows now. Keeping the one that it has spares a full modeset.
DrmScanout present_scanout(const DrmCard& card, const DrmConnector& connector, std::span<const DrmConnector> all) {
    DrmScanout scanout = card.scanout(connector.present_crtc != 0 ? connector.present_crtc : connector.crtcs.front());
    for (const DrmConnector& other : all) {
        if (other.present_crtc == scanout.crtc) scanout.connectors.push_back(other.id);
    }
    return scanout;
}

OsResult<std::shared_ptr<DrmOutput>> light_first_screen(const std::shared_ptr<const DrmCard>& card,
                                                        const ModeWish& wish) {
    // Only the master's probe is fresh.
    const OsResult<> master = card->become_master();
    const std::vector<DrmConnector> connectors = card->connectors();
    if (connectors.empty()) return tl::unexpected(OsError{ENODEV, "the card has no connectors"});
    if (!master) return tl::unexpected(master.error());

    OsResult<std::shared_ptr<DrmOutput>> output = tl::unexpected(OsError{ENODEV, "no screen is plugged in"});
    for (const DrmConnector& connector : usable_connectors(connectors)) {
        const DrmScanout before = present_scanout(*card, connector, connectors);
        for (const DrmMode& mode : ranked_modes(connector.modes, wish)) {
            output = DrmOutput::light(card, before, connector, mode);
            if (output) return output;
            spdlog::warn("{}: {}", connector.name, output.error().message);
        }
    }
    return output;
}

class DrmDisplay final : public Display {
public:
    OsResult<> light(const std::string& path, const ModeWish& wish) {
        OsResult<DrmCard> opened = DrmCard::open(path);
        if (!opened) return tl::unexpected(opened.error());
        auto card = std::make_shared<const DrmCard>(std::move(*opened));
        return light_first_screen(card, wish).map([&](std::shared_ptr<DrmOutput> output) {
            const OutputInfo& info = output->info();
            if (wish.size && wish.size != info.size) {
                spdlog::warn("{} cannot show {}x{}", info.name, wish.size->width, wish.size->height);
            }
            card_ = std::move(card);
            outputs_.push_back(std::move(output));
        });
    }

    std::string_view backend() const override { return "drm"; }
    std::span<const std::shared_ptr<Output>> outputs() const override { return outputs_; }
    int event_fd() const override { return card_ ? card_->fd() : -1; }

    void dispatch() override {
        const OsResult<std::vector<std::uint32_t>> crtcs = card_->read_flips();
        if (!crtcs) {
            spdlog::warn("the screen is gone: {}", crtcs.error().message);
            outputs_.clear();
            card_.reset();
            return;
        }
        for (const std::shared_ptr<Output>& output : outputs_) {
            for (const std::uint32_t crtc : *crtcs) std::static_pointer_cast<DrmOutput>(output)->flip_ended(crtc);
        }
    }

private:
    std::shared_ptr<const DrmCard> card_;
    std::vector<std::shared_ptr<Output>> outputs_;  // all of them DrmOutput
};

}  // namespace

std::unique_ptr<Display> open_drm(const DisplaySettings& settings) {
    const std::string& device = settings.device;
    const ModeWish wish{settings.for_output("").size, settings.for_output("").refresh};
    auto display = std::make_unique<DrmDisplay>();
    std::string reasons;
    for (const std::string& path : device.empty() ? DrmCard::list() : std::vector{device}) {
        const OsResult<> lit = display->light(path, wish);
        if (lit) return display;
        reasons += fmt::format("{}{}: {}", reasons.empty() ? "" : "; ", path, lit.error().message);
    }
    spdlog::warn("no screen is lit ({}); --backend headless draws without one",
                 reasons.empty() ? "there is no card in /dev/dri" : reasons);
    return display;
}

std::string probe_drm(const DisplaySettings& settings) {
    std::string report;
    for (const std::string& path : settings.device.empty() ? DrmCard::list() : std::vector{settings.device}) {
        report += path + '\n';
    }
    return report;
}

}  // namespace scanfill
