#pragma once

#include <vector>

#include "daemon/display/color_map.hpp"
#include "daemon/display/display.hpp"
#include "daemon/display/fbdev_layout.hpp"
#include "daemon/system/mapping.hpp"
#include "daemon/system/unique_fd.hpp"

namespace scanfill {

// An open /dev/fbN that can be drawn on, in the mode that it was found in.
struct Framebuffer {
    static OsResult<Framebuffer> open(const std::string& path);

    std::string name;  // such as "fb0"
    UniqueFd fd;
    fb_fix_screeninfo fixed{};
    fb_var_screeninfo mode{};
    FbdevLayout layout;
};

// Puts the earlier picture back when destroyed.
class FbdevOutput final : public Output {
public:
    static OsResult<std::shared_ptr<FbdevOutput>> light(Framebuffer device, const OutputSettings& wish);

    FbdevOutput(Framebuffer device, Mapping memory, const OutputSettings& wish);
    ~FbdevOutput() override;

    const OutputInfo& info() const override { return info_; }
    std::span<const Surface> buffers() const override { return buffers_; }
    Presented present(std::size_t buffer, std::span<const PixelBox> changed) override;
    void set_power(bool on) override;
    std::vector<Color> fixed_palette() const override;
    void set_palette(std::span<const Color> colors) override;

    // False once the device has gone or changed its mode.
    bool alive() const;

private:
    bool pan_to(std::size_t buffer) const;
    void flush() const;
    // FBIOGETCMAP or FBIOPUTCMAP. It does nothing on a true-colour screen.
    void exchange_colors(unsigned long request, ColorMap& map) const;

    Framebuffer device_;
    Mapping memory_;
    OutputInfo info_;
    std::vector<Surface> buffers_;
    std::span<std::byte> found_at_;
    std::vector<std::byte> found_picture_;
    ColorMap found_colors_;
    bool on_ = true;
};

}  // namespace scanfill
