#include "daemon/display/drm_atomic.hpp"

#include <new>

#include "daemon/system/c_owner.hpp"

namespace scanfill {
namespace {

// One commit in the making, and the blobs that it refers to.
class AtomicRequest {
public:
    explicit AtomicRequest(int fd) : fd_(fd), request_(drmModeAtomicAlloc()) {
        if (!request_) throw std::bad_alloc();
    }
    AtomicRequest(const AtomicRequest&) = delete;
    AtomicRequest& operator=(const AtomicRequest&) = delete;
    // The kernel keeps the blobs of a commit for as long as it needs them.
    ~AtomicRequest() {
        for (const std::uint32_t blob : blobs_) drmModeDestroyPropertyBlob(fd_, blob);
    }

    // A property that the object lacks is left out: the kernel gives every object those that are not optional.
    void set(const DrmProperties& object, std::string_view name, std::uint64_t value) {
        const std::uint32_t property = object.id(name);
        if (property != 0 && drmModeAtomicAddProperty(request_.get(), object.object(), property, value) < 0)
            error_ = ENOMEM;
    }

    void set_blob(const DrmProperties& object, std::string_view name, std::span<const std::byte> bytes) {
        if (object.id(name) == 0 || bytes.empty()) return;
        std::uint32_t blob = 0;
        if (drmModeCreatePropertyBlob(fd_, bytes.data(), bytes.size(), &blob) != 0) {
            error_ = errno;
            return;
        }
        blobs_.push_back(blob);
        set(object, name, blob);
    }

    OsResult<> commit(std::uint32_t flags, std::string_view action, std::string_view subject = {}) {
        if (error_ != 0) return cannot(action, subject, error_);
        if (drmModeAtomicCommit(fd_, request_.get(), flags, nullptr) != 0) return cannot(action, subject);
        return {};
    }

private:
    int fd_;
    COwner<drmModeAtomicReq, drmModeAtomicFree> request_;
    std::vector<std::uint32_t> blobs_;
    int error_ = 0;
};

void fill_screen(AtomicRequest& request, const DrmProperties& plane, const DrmScanout& scanout) {
    const std::uint64_t width = scanout.mode.hdisplay;
    const std::uint64_t height = scanout.mode.vdisplay;
    request.set(plane, "FB_ID", scanout.framebuffer);
    request.set(plane, "CRTC_ID", scanout.crtc);
    for (const char* const corner : {"SRC_X", "SRC_Y", "CRTC_X", "CRTC_Y"}) request.set(plane, corner, 0);
    // The source is in 16.16 fixed point.
    request.set(plane, "SRC_W", width << 16);
    request.set(plane, "SRC_H", height << 16);
    request.set(plane, "CRTC_W", width);
    request.set(plane, "CRTC_H", height);
    request.set(plane, "rotation", DRM_MODE_ROTATE_0);
}

}  // namespace

OsResult<> AtomicCard::light(const DrmScanout& scanout) {
    AtomicRequest request(fd());
    const DrmProperties crtc(fd(), scanout.crtc);
    request.set_blob(crtc, "MODE_ID", std::as_bytes(std::span(&scanout.mode, 1)));
    request.set(crtc, "ACTIVE", 1);
    for (const std::uint32_t id : scanout.connectors) {
        const DrmProperties connector(fd(), id);
        request.set(connector, "CRTC_ID", scanout.crtc);
        request.set(connector, "link-status", DRM_MODE_LINK_STATUS_GOOD);
    }
    const DrmProperties& primary = primary_plane(scanout.crtc);
    fill_screen(request, primary, scanout);
    // The last program may have left its cursor or an overlay up.
    for (const std::uint32_t id : planes()) {
        const DrmProperties plane(fd(), id);
        if (id == primary.object() || plane.value("CRTC_ID") != scanout.crtc) continue;
        request.set(plane, "FB_ID", 0);
        request.set(plane, "CRTC_ID", 0);
    }
    return request.commit(DRM_MODE_ATOMIC_ALLOW_MODESET | DRM_MODE_ATOMIC_TEST_ONLY, "use the mode", scanout.mode.name)
        .and_then([&] { return request.commit(DRM_MODE_ATOMIC_ALLOW_MODESET, "set the mode", scanout.mode.name); });
}

OsResult<> AtomicCard::power_off(const DrmScanout& scanout) {
    AtomicRequest request(fd());
    request.set(DrmProperties(fd(), scanout.crtc), "ACTIVE", 0);
    return request.commit(DRM_MODE_ATOMIC_ALLOW_MODESET, "switch the screen off");
}

OsResult<> AtomicCard::flip(std::uint32_t crtc, std::uint32_t framebuffer, std::span<const PixelBox> changed) {
    static_assert(sizeof(PixelBox) == sizeof(drm_mode_rect) && offsetof(PixelBox, top) == offsetof(drm_mode_rect, y1) &&
                  offsetof(PixelBox, right) == offsetof(drm_mode_rect, x2));
    AtomicRequest request(fd());
    const DrmProperties& plane = primary_plane(crtc);
    request.set(plane, "FB_ID", framebuffer);
    request.set(plane, "CRTC_ID", crtc);
    request.set_blob(plane, "FB_DAMAGE_CLIPS", std::as_bytes(changed));
    return request.commit(DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT, "flip");
}

}  // namespace scanfill
