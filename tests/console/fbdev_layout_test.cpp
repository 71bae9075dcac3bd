#include "daemon/display/fbdev_layout.hpp"

#include "tests/support/catch.hpp"

namespace scanfill {
namespace {

// 376x240 in RGB565, with rows padded to 768 bytes.
struct FakeFramebuffer {
    fb_fix_screeninfo fixed{
        .smem_len = 768 * 240, .type = FB_TYPE_PACKED_PIXELS, .visual = FB_VISUAL_TRUECOLOR, .line_length = 768};
    fb_var_screeninfo mode{.xres = 376,
                           .yres = 240,
                           .xres_virtual = 376,
                           .yres_virtual = 240,
                           .bits_per_pixel = 16,
                           .red{11, 5},
                           .green{5, 6},
                           .blue{0, 5}};

    auto layout() const { return fbdev_layout(fixed, mode); }
};

TEST_CASE_METHOD(FakeFramebuffer, "a framebuffer's bitfields decide its format") {
    CHECK(layout().value() == FbdevLayout{{376, 240}, PixelFormat::rgb565, 768, 0, 60, false});
    std::swap(mode.red, mode.blue);
    CHECK(layout().value().format == PixelFormat::bgr565);
    mode.red = {10, 5};
    mode.green = {5, 5};
    mode.blue = {0, 5};
    for (const unsigned bits : {15, 16}) {
        mode.bits_per_pixel = bits;
        CHECK(layout().value().format == PixelFormat::xrgb1555);
    }
    mode.red = {8, 4};
    CHECK(layout().error().ends_with("is not supported"));
}

TEST_CASE_METHOD(FakeFramebuffer, "a framebuffer with a palette needs 256 colours") {
    mode.bits_per_pixel = 8;
    fixed.visual = FB_VISUAL_PSEUDOCOLOR;
    CHECK(layout().value().format == PixelFormat::c8);
    mode.bits_per_pixel = 4;
    CHECK(layout().error() == "a screen of 4 bits a pixel is not supported");
}

TEST_CASE_METHOD(FakeFramebuffer, "a framebuffer's picture must lie within its memory") {
    mode.yoffset = 1;
    CHECK_FALSE(layout());
    fixed.smem_len += 768;
    CHECK(layout().value().origin == 768);
    fixed.line_length = 750;
    CHECK_FALSE(layout());
    fixed.line_length = 0;
    CHECK(layout().value().pitch == 752);
}

TEST_CASE_METHOD(FakeFramebuffer, "panning needs the rows, the memory and a step that fits") {
    mode.yres_virtual = 480;
    fixed.smem_len *= 2;
    fixed.ypanstep = 1;
    CHECK(layout().value().can_pan);
    SECTION("no step") {
        fixed.ypanstep = 0;
    }
    SECTION("a step that misses the second buffer") {
        fixed.ypanstep = 7;
    }
    SECTION("too few rows") {
        --mode.yres_virtual;
    }
    SECTION("too little memory") {
        --fixed.smem_len;
    }
    CHECK_FALSE(layout().value().can_pan);
}

TEST_CASE_METHOD(FakeFramebuffer, "a framebuffer's timings give its refresh if they make sense") {
    mode.left_margin = 24;
    mode.upper_margin = 10;
    mode.pixclock = 200'000;  // picoseconds: 400 x 250 of them are 20 ms
    CHECK(layout().value().refresh == 50);
    mode.pixclock = 1;
    CHECK(layout().value().refresh == 60);
}

}  // namespace
}  // namespace scanfill
