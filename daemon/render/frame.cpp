#include "daemon/render/frame.hpp"

#include <cstring>
#include <new>

#include "core/color/png.hpp"
#include "core/raster/readback.hpp"
#include "daemon/client/output_file.hpp"

namespace scanfill {
namespace {

constexpr std::align_val_t page_alignment{4096};
constexpr std::size_t cache_line = 64;

Surface surface_for(Size panel, PixelFormat format, Rotation rotation) {
    const std::size_t row_bytes = static_cast<std::size_t>(panel.width) * layout_of(format).bytes;
    return {nullptr, panel.width, panel.height, (row_bytes + cache_line - 1) / cache_line * cache_line,
            format,  rotation};
}

}  // namespace

Frame::Frame(Size size, PixelFormat format, Rotation rotation)
    : surface_(surface_for(turned(size, rotation), format, rotation)),
      memory_(static_cast<std::byte*>(::operator new(byte_count(), page_alignment))) {
    surface_.pixels = memory_.get();
    // Also takes the page faults, which are no part of a frame's time.
    std::memset(surface_.pixels, 0, byte_count());
}

Attempt<> Frame::save_png(const std::string& path, ColorLimit limit) const {
    const auto [width, height] = size();
    const auto png = encode_png(read_rgb(surface_, {0, 0, width, height}), width, height, limit);
    if (!png) return fail(ExitStatus::refused, png.error());
    return write_output_file(path, *png);
}

void Frame::Release::operator()(std::byte* pixels) const {
    ::operator delete(pixels, page_alignment);
}

}  // namespace scanfill
