#pragma once

#include <memory>

#include "core/color/color_limit.hpp"
#include "core/color/surface.hpp"
#include "core/raster/orientation.hpp"
#include "daemon/client/failure.hpp"

namespace scanfill {

// Black pixels in memory laid out like a dumb buffer's: it starts on a page, and each row on a cache line.
class Frame {
public:
    // The size is upright.
    explicit Frame(Size size, PixelFormat format = PixelFormat::xrgb8888, Rotation rotation = Rotation::none);

    const Surface& surface() const { return surface_; }
    // For c8. The palette must outlive the drawing and the saving.
    void use(const ScreenPalette* palette) { surface_.palette = palette; }
    Size size() const { return upright_size(surface_); }
    std::size_t byte_count() const { return surface_.pitch * surface_.height; }

    // Replaces the file in one step.
    Attempt<> save_png(const std::string& path, ColorLimit limit = {}) const;

private:
    struct Release {
        void operator()(std::byte* pixels) const;
    };

    Surface surface_;
    std::unique_ptr<std::byte, Release> memory_;
};

}  // namespace scanfill
