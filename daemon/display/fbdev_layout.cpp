#include "daemon/display/fbdev_layout.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace scanfill {
namespace {

bool is_channel(const fb_bitfield& field, PixelLayout::Channel channel) {
    return field.msb_right == 0 &&
           channel == PixelLayout::Channel{static_cast<int>(field.offset), static_cast<int>(field.length)};
}

// Many drivers give no timings, or nonsense.
double fbdev_refresh(const fb_var_screeninfo& mode) {
    const double columns = mode.xres + mode.left_margin + mode.right_margin + mode.hsync_len;
    const double rows = mode.yres + mode.upper_margin + mode.lower_margin + mode.vsync_len;
    const double refresh = mode.pixclock > 0 ? 1e12 / (mode.pixclock * columns * rows) : 0;
    return refresh >= 20 && refresh <= 250 ? refresh : 60;
}

}  // namespace

tl::expected<FbdevLayout, std::string> fbdev_layout(const fb_fix_screeninfo& fixed, const fb_var_screeninfo& mode) {
    const auto unsupported = [](const std::string& what) { return tl::unexpected(what + " is not supported"); };
    if (mode.bits_per_pixel < 8) {
        return unsupported(fmt::format("a screen of {} bits a pixel", mode.bits_per_pixel));
    }
    const bool indexed = mode.bits_per_pixel == 8 &&
                         (fixed.visual == FB_VISUAL_PSEUDOCOLOR || fixed.visual == FB_VISUAL_STATIC_PSEUDOCOLOR);
    if (fixed.type != FB_TYPE_PACKED_PIXELS || (fixed.visual != FB_VISUAL_TRUECOLOR && !indexed) ||
        mode.grayscale != 0) {
        return unsupported("a screen that is neither packed true colour nor of 256 colours");
    }
    // 15-bit colour mostly reports 16 bits, so only the bitfields tell.
    const auto bytes = static_cast<int>((mode.bits_per_pixel + 7) / 8);
    const auto* const layout = std::ranges::find_if(pixel_layouts, [&](const PixelLayout& known) {
        if (known.format == PixelFormat::c8) return indexed;
        return known.bytes == bytes && is_channel(mode.red, known.red) && is_channel(mode.green, known.green) &&
               is_channel(mode.blue, known.blue);
    });
    if (layout == pixel_layouts.end()) {
        return unsupported(fmt::format("a {}-bit pixel with {}, {} and {} bits of red, green and blue in this order",
                                       mode.bits_per_pixel, mode.red.length, mode.green.length, mode.blue.length));
    }

    const std::size_t pixel = bytes;
    const std::size_t pitch = fixed.line_length != 0 ? fixed.line_length : mode.xres_virtual * pixel;
    const std::size_t origin = mode.yoffset * pitch + mode.xoffset * pixel;
    if (mode.xres == 0 || mode.yres == 0 || pitch < mode.xres * pixel ||
        origin + (mode.yres - 1) * pitch + mode.xres * pixel > fixed.smem_len) {
        return tl::unexpected(fmt::format("its memory does not hold its {}x{} pixels", mode.xres, mode.yres));
    }
    const bool can_pan = fixed.ypanstep > 0 && mode.yres % fixed.ypanstep == 0 && mode.yres_virtual >= 2 * mode.yres &&
                         fixed.smem_len >= 2 * pitch * mode.yres;
    const Size size{static_cast<int>(mode.xres), static_cast<int>(mode.yres)};
    return FbdevLayout{size, layout->format, pitch, origin, fbdev_refresh(mode), can_pan};
}

}  // namespace scanfill
