#pragma once

#include <xf86drmMode.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/color/surface.hpp"
#include "core/geometry/box.hpp"
#include "daemon/system/mapping.hpp"
#include "daemon/system/unique_fd.hpp"

namespace scanfill {

using DrmMode = drmModeModeInfo;

struct DrmConnector {
    std::uint32_t id = 0;
    std::string name;  // such as "HDMI-A-1"
    drmModeConnection status = DRM_MODE_DISCONNECTED;
    std::vector<DrmMode> modes;
    std::uint32_t present_crtc = 0;    // 0 if it is not lit
    std::vector<std::uint32_t> crtcs;  // those that can drive it
};

// What a CRTC shows. With no framebuffer it is off.
struct DrmScanout {
    std::uint32_t crtc = 0;
    std::uint32_t framebuffer = 0;
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    DrmMode mode{};
    std::vector<std::uint32_t> connectors;
};

struct DrmBuffer {
    std::uint32_t handle = 0;
    std::uint32_t framebuffer = 0;
    Mapping memory;
    Surface surface;
};

// Every libdrm call that we make, over plain structs and with no policy. Any of them may block for seconds.
class DrmCard {
public:
    // The paths of all cards, in order.
    static std::vector<std::string> list();
    static OsResult<DrmCard> open(const std::string& path);

    int fd() const { return fd_.get(); }

    // Fails while another program holds the card.
    OsResult<> become_master() const;
    // Probes the screens. A card that only renders has none.
    std::vector<DrmConnector> connectors() const;
    // All but the connectors, which name their CRTC themselves.
    DrmScanout scanout(std::uint32_t crtc) const;
    OsResult<> set_scanout(DrmScanout scanout) const;

    // A mapped XRGB8888 dumb buffer, to be given back to `destroy`.
    OsResult<DrmBuffer> create_buffer(Size size) const;
    void destroy(DrmBuffer buffer) const;

    OsResult<> flip(std::uint32_t crtc, std::uint32_t framebuffer) const;
    // Tells a screen that keeps a copy which parts of the buffer on show have changed.
    OsResult<> mark_dirty(std::uint32_t framebuffer, std::span<const PixelBox> boxes) const;
    // When `fd` is readable: the CRTCs whose flips have ended.
    OsResult<std::vector<std::uint32_t>> read_flips() const;

private:
    explicit DrmCard(UniqueFd fd) : fd_(std::move(fd)) {}

    UniqueFd fd_;
};

}  // namespace scanfill
