#include "daemon/display/fbdev_output.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>

#include <algorithm>

namespace scanfill {
namespace {

// A mapping starts at the page that holds the device's first byte.
std::size_t offset_in_page(const fb_fix_screeninfo& fixed) {
    return fixed.smem_start % static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

// Without the padding after the last row, which the device need not have.
std::span<std::byte> bytes_of(const Surface& surface) {
    const std::size_t row = static_cast<std::size_t>(surface.width) * layout_of(surface.format).bytes;
    return {surface.pixels, surface.pitch * (surface.height - 1) + row};
}

}  // namespace

OsResult<Framebuffer> Framebuffer::open(const std::string& path) {
    Framebuffer device{.name = path.substr(path.rfind('/') + 1)};
    device.fd = UniqueFd(::open(path.c_str(), O_RDWR | O_CLOEXEC));
    if (!device.fd) {
        tl::unexpected<OsError> error = cannot("open", path);
        if (error.value().code == EACCES) error.value().message += "; the user must be in the video group";
        return error;
    }
    if (ioctl(device.fd.get(), FBIOGET_FSCREENINFO, &device.fixed) != 0 ||
        ioctl(device.fd.get(), FBIOGET_VSCREENINFO, &device.mode) != 0) {
        return cannot("read the framebuffer mode of", path);
    }
    const auto layout = fbdev_layout(device.fixed, device.mode);
    if (!layout) return tl::unexpected(OsError{ENOTSUP, "cannot draw on " + path + ": " + layout.error()});
    device.layout = *layout;
    return device;
}

OsResult<std::shared_ptr<FbdevOutput>> FbdevOutput::light(Framebuffer device, const OutputSettings& wish) {
    OsResult<Mapping> memory =
        Mapping::of_file(device.fd.get(), 0, offset_in_page(device.fixed) + device.fixed.smem_len);
    if (!memory) return cannot("map the memory of", device.name, memory.error().code);
    return std::make_shared<FbdevOutput>(std::move(device), std::move(*memory), wish);
}

FbdevOutput::FbdevOutput(Framebuffer device, Mapping memory, const OutputSettings& wish)
    : device_(std::move(device)),
      memory_(std::move(memory)),
      info_{device_.name,
            device_.layout.size,
            wish.refresh.value_or(device_.layout.refresh),
            device_.layout.format,
            wish.rotation.value_or(Rotation::none),
            wish.position} {
    const auto surface_at = [this](std::size_t offset) {
        return Surface{memory_.data() + offset_in_page(device_.fixed) + offset,
                       info_.size.width,
                       info_.size.height,
                       device_.layout.pitch,
                       info_.format,
                       info_.rotation};
    };
    buffers_ = {surface_at(device_.layout.origin)};
    found_at_ = bytes_of(buffers_[0]);
    found_picture_.assign(found_at_.begin(), found_at_.end());
    exchange_colors(FBIOGETCMAP, found_colors_);
    if (device_.layout.can_pan && pan_to(0)) {
        buffers_ = {surface_at(0), surface_at(device_.layout.pitch * info_.size.height)};
    }
    ioctl(device_.fd.get(), FBIOBLANK, FB_BLANK_UNBLANK);
}

FbdevOutput::~FbdevOutput() {
    // The memory of an evicted device is its successor's.
    if (!alive()) return;
    std::ranges::copy(found_picture_, found_at_.begin());
    exchange_colors(FBIOPUTCMAP, found_colors_);
    if (device_.layout.can_pan) ioctl(device_.fd.get(), FBIOPAN_DISPLAY, &device_.mode);
    flush();
    if (!on_) ioctl(device_.fd.get(), FBIOBLANK, FB_BLANK_UNBLANK);
}

bool FbdevOutput::alive() const {
    fb_var_screeninfo now{};
    return ioctl(device_.fd.get(), FBIOGET_VSCREENINFO, &now) == 0 && now.xres == device_.mode.xres &&
           now.yres == device_.mode.yres && now.bits_per_pixel == device_.mode.bits_per_pixel;
}

bool FbdevOutput::pan_to(std::size_t buffer) const {
    fb_var_screeninfo mode = device_.mode;
    mode.xoffset = 0;
    mode.yoffset = static_cast<std::uint32_t>(buffer) * mode.yres;
    return ioctl(device_.fd.get(), FBIOPAN_DISPLAY, &mode) == 0;
}

// A panel with deferred I/O, as on SPI, is sent its written pages now instead of on a timer. Others ignore it.
void FbdevOutput::flush() const {
    fsync(device_.fd.get());
}

void FbdevOutput::exchange_colors(unsigned long request, ColorMap& map) const {
    fb_cmap entries{.len = ColorMap::size, .red = map.red.data(), .green = map.green.data(), .blue = map.blue.data()};
    if (info_.format == PixelFormat::c8) ioctl(device_.fd.get(), request, &entries);
}

std::vector<Color> FbdevOutput::fixed_palette() const {
    return device_.fixed.visual == FB_VISUAL_STATIC_PSEUDOCOLOR ? found_colors_.colors() : std::vector<Color>();
}

void FbdevOutput::set_palette(std::span<const Color> colors) {
    ColorMap map(colors);
    if (device_.fixed.visual == FB_VISUAL_PSEUDOCOLOR) exchange_colors(FBIOPUTCMAP, map);
}

Presented FbdevOutput::present(std::size_t buffer, std::span<const PixelBox> /*changed*/) {
    if (buffers_.size() > 1 && !pan_to(buffer)) {
        pan_to(0);
        buffers_.resize(1);
        return Presented::reset;
    }
    flush();
    return Presented::shown;
}

void FbdevOutput::set_power(bool on) {
    on_ = on;
    // Some drivers cannot blank, and some only say that they did. The caller draws everything before it turns it on.
    if (!on) {
        for (const Surface& surface : buffers_) std::ranges::fill(bytes_of(surface), std::byte{0});
        set_palette({});
        flush();
    }
    ioctl(device_.fd.get(), FBIOBLANK, on ? FB_BLANK_UNBLANK : FB_BLANK_POWERDOWN);
}

}  // namespace scanfill
