// What a framebuffer device's description of itself means for drawing.
#pragma once

#include <linux/fb.h>

#include <cstddef>
#include <string>
#include <tl/expected.hpp>

#include "core/color/pixel_format.hpp"
#include "core/geometry/box.hpp"

namespace scanfill {

struct FbdevLayout {
    Size size;
    PixelFormat format = PixelFormat::xrgb8888;
    std::size_t pitch = 0;
    std::size_t origin = 0;  // bytes from the start of its memory to the first pixel on show
    double refresh = 0;
    bool can_pan = false;  // it claims room for a second screenful, and a way to show it

    friend bool operator==(const FbdevLayout&, const FbdevLayout&) = default;
};

// The error says in plain words why it cannot be drawn on.
tl::expected<FbdevLayout, std::string> fbdev_layout(const fb_fix_screeninfo& fixed, const fb_var_screeninfo& mode);

}  // namespace scanfill
