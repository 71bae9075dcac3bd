#include "daemon/display/drm_card.hpp"

#include <drm_fourcc.h>
#include <fcntl.h>
#include <glob.h>
#include <xf86drm.h>

#include <array>
#include <numeric>

#include "daemon/system/c_owner.hpp"

namespace scanfill {
namespace {

DrmConnector describe_connector(int fd, const drmModeRes& resources, const drmModeConnector& raw) {
    const char* const type = drmModeGetConnectorTypeName(raw.connector_type);
    DrmConnector connector{
        .id = raw.connector_id,
        .name = std::string(type != nullptr ? type : "Unknown") + '-' + std::to_string(raw.connector_type_id),
        .status = raw.connection,
        .modes = {raw.modes, raw.modes + raw.count_modes},
    };
    std::uint32_t possible = 0;
    for (const std::uint32_t id : std::span(raw.encoders, raw.count_encoders)) {
        const COwner<drmModeEncoder, drmModeFreeEncoder> encoder(drmModeGetEncoder(fd, id));
        if (!encoder) continue;
        possible |= encoder->possible_crtcs;
        if (id == raw.encoder_id) connector.present_crtc = encoder->crtc_id;
    }
    for (int index = 0; index < resources.count_crtcs; ++index) {
        if (((possible >> index) & 1U) != 0) connector.crtcs.push_back(resources.crtcs[index]);
    }
    return connector;
}

drmModeClip clip_of(PixelBox box) {
    const auto narrow = [](int value) { return static_cast<unsigned short>(value); };
    return {narrow(box.left), narrow(box.top), narrow(box.right), narrow(box.bottom)};
}

}  // namespace

std::vector<std::string> DrmCard::list() {
    glob_t found{};
    glob(DRM_DIR_NAME "/card[0-9]*", 0, nullptr, &found);
    const COwner<glob_t, globfree> owner(&found);
    return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

OsResult<DrmCard> DrmCard::open(const std::string& path) {
    UniqueFd fd(::open(path.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
    if (!fd) return cannot("open the card");
    if (!COwner<drmVersion, drmFreeVersion>(drmGetVersion(fd.get()))) {
        return tl::unexpected(OsError{ENOTTY, "not a DRM card"});
    }
    return DrmCard(std::move(fd));
}

OsResult<> DrmCard::become_master() const {
    if (drmIsMaster(fd()) != 0 || drmSetMaster(fd()) == 0) return {};
    return tl::unexpected(OsError{errno, "another program holds the screen"});
}

std::vector<DrmConnector> DrmCard::connectors() const {
    std::vector<DrmConnector> result;
    const COwner<drmModeRes, drmModeFreeResources> resources(drmModeGetResources(fd()));
    if (!resources) return result;
    for (const std::uint32_t id : std::span(resources->connectors, resources->count_connectors)) {
        const COwner<drmModeConnector, drmModeFreeConnector> raw(drmModeGetConnector(fd(), id));
        if (raw) result.push_back(describe_connector(fd(), *resources, *raw));
    }
    return result;
}

DrmScanout DrmCard::scanout(std::uint32_t crtc) const {
    const COwner<drmModeCrtc, drmModeFreeCrtc> raw(drmModeGetCrtc(fd(), crtc));
    if (!raw || raw->mode_valid == 0) return {.crtc = crtc};
    return {.crtc = crtc, .framebuffer = raw->buffer_id, .x = raw->x, .y = raw->y, .mode = raw->mode};
}

OsResult<> DrmCard::set_scanout(DrmScanout scanout) const {
    const bool on = scanout.framebuffer != 0;
    if (drmModeSetCrtc(fd(), scanout.crtc, scanout.framebuffer, scanout.x, scanout.y, scanout.connectors.data(),
                       on ? static_cast<int>(scanout.connectors.size()) : 0, on ? &scanout.mode : nullptr) != 0) {
        return cannot("set the mode", scanout.mode.name);
    }
    return {};
}

OsResult<DrmBuffer> DrmCard::create_buffer(Size size) const {
    DrmBuffer buffer;
    std::uint32_t pitch = 0;
    std::uint64_t bytes = 0;
    if (drmModeCreateDumbBuffer(fd(), size.width, size.height, 32, 0, &buffer.handle, &pitch, &bytes) != 0) {
        return cannot("allocate a screen buffer");
    }
    const auto map = [&]() -> OsResult<Mapping> {
        using Planes = std::array<std::uint32_t, 4>;
        if (drmModeAddFB2(fd(), size.width, size.height, DRM_FORMAT_XRGB8888, Planes{buffer.handle}.data(),
                          Planes{pitch}.data(), Planes{}.data(), &buffer.framebuffer, 0) != 0) {
            return cannot("make an XRGB8888 framebuffer");
        }
        std::uint64_t offset = 0;
        if (drmModeMapDumbBuffer(fd(), buffer.handle, &offset) != 0) return cannot("map a screen buffer");
        return Mapping::of_file(fd(), static_cast<off_t>(offset), bytes);
    };
    OsResult<Mapping> memory = map();
    if (!memory) {
        destroy(std::move(buffer));
        return tl::unexpected(memory.error());
    }
    buffer.memory = std::move(*memory);
    buffer.surface = {buffer.memory.data(), size.width, size.height, pitch};
    return buffer;
}

void DrmCard::destroy(DrmBuffer buffer) const {
    if (buffer.framebuffer != 0) drmModeRmFB(fd(), buffer.framebuffer);
    drmModeDestroyDumbBuffer(fd(), buffer.handle);
}

OsResult<> DrmCard::flip(std::uint32_t crtc, std::uint32_t framebuffer) const {
    if (drmModePageFlip(fd(), crtc, framebuffer, DRM_MODE_PAGE_FLIP_EVENT, nullptr) != 0) return cannot("flip");
    return {};
}

OsResult<> DrmCard::mark_dirty(std::uint32_t framebuffer, std::span<const PixelBox> boxes) const {
    std::vector<drmModeClip> clips;
    if (boxes.size() > DRM_MODE_FB_DIRTY_MAX_CLIPS) {
        clips.push_back(clip_of(std::accumulate(boxes.begin(), boxes.end(), PixelBox{}, hull)));
    } else {
        for (const PixelBox box : boxes) clips.push_back(clip_of(box));
    }
    // ENOSYS: the screen reads the buffer itself.
    if (drmModeDirtyFB(fd(), framebuffer, clips.data(), clips.size()) != 0 && errno != ENOSYS) {
        return cannot("update the screen");
    }
    return {};
}

OsResult<std::vector<std::uint32_t>> DrmCard::read_flips() const {
    // libdrm hands its callback nothing of ours but a pointer fixed when the flip began, which a lost flip outlives.
    thread_local std::vector<std::uint32_t> crtcs;
    drmEventContext context{.version = 3};
    context.page_flip_handler2 = [](int, unsigned, unsigned, unsigned, unsigned crtc, void*) { crtcs.push_back(crtc); };
    if (drmHandleEvent(fd(), &context) != 0 && errno != EAGAIN) return cannot("read the card's events");
    return std::exchange(crtcs, {});
}

}  // namespace scanfill
