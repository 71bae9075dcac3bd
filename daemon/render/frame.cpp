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
constexpr std::size_t pixel_bytes = 4;

}  // namespace

Frame::Frame(Size size)
    : surface_{.width = size.width,
               .height = size.height,
               .pitch = (size.width * pixel_bytes + cache_line - 1) / cache_line * cache_line},
      memory_(static_cast<std::byte*>(::operator new(byte_count(), page_alignment))) {
    surface_.pixels = memory_.get();
    // Also takes the page faults, which are no part of a frame's time.
    std::memset(surface_.pixels, 0, byte_count());
}

Attempt<> Frame::save_png(const std::string& path) const {
    const auto [width, height] = size();
    const auto png = encode_png(read_rgb(surface_, {0, 0, width, height}), width, height);
    if (!png) return fail(ExitStatus::refused, png.error());
    return write_output_file(path, *png);
}

void Frame::Release::operator()(std::byte* pixels) const {
    ::operator delete(pixels, page_alignment);
}

}  // namespace scanfill
