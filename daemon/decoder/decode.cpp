#include "daemon/decoder/decode.hpp"

#include <endian.h>
#include <fmt/core.h>

#include <cmath>

#include "daemon/system/c_owner.hpp"

namespace scanfill {
namespace {

using vips::VImage;

enum class FileType : std::uint8_t { png, jpeg, webp, gif, bmp, svg };

// In the order of FileType.
constexpr std::array loader_names{"pngload_buffer", "jpegload_buffer",   "webpload_buffer",
                                  "gifload_buffer", "magickload_buffer", "svgload_buffer"};
// cairo, which draws SVG, takes no more.
constexpr double longest_side = 32767;

std::uint32_t little_endian_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[offset], sizeof(word));
    return le32toh(word);
}

// libvips would offer the bytes to every library that it has, and ImageMagick to many more.
std::optional<FileType> type_of(std::string_view bytes) {
    for (const FileType type : {FileType::png, FileType::jpeg, FileType::webp, FileType::gif}) {
        if (vips_foreign_is_a_buffer(loader_names[static_cast<int>(type)], bytes.data(), bytes.size()) != 0)
            return type;
    }
    if (bytes.starts_with("BM") && bytes.size() >= 26 && little_endian_at(bytes, 14) <= 124) return FileType::bmp;
    const std::size_t start = bytes.find_first_not_of("\xef\xbb\xbf \t\r\n");
    if (start != std::string_view::npos && bytes[start] == '<' && bytes.find("svg") != std::string_view::npos) {
        return FileType::svg;
    }
    return std::nullopt;
}

Result<void> check_pixel_count(double width, double height, const DecodeRequest& request) {
    if (std::abs(width * height) <= request.most_file_pixels) return {};
    return refuse(ErrorCode::limit, fmt::format("is {}x{}; a picture may have at most {} megapixels", width,
                                                std::abs(height), request.most_file_pixels / 1e6));
}

// ImageMagick reads all pixels along with the header, and makes up for missing ones.
Result<void> check_bmp(std::string_view bytes, const DecodeRequest& request) {
    const std::uint32_t first = little_endian_at(bytes, 18);
    const auto second = static_cast<std::int32_t>(little_endian_at(bytes, 22));
    const bool has_short_sides = little_endian_at(bytes, 14) == 12;
    Result<void> checked = has_short_sides ? check_pixel_count(first & 0xffffU, first >> 16U, request)
                                           : check_pixel_count(first, second, request);
    if (checked && little_endian_at(bytes, 2) > bytes.size()) return refuse(ErrorCode::value, "is cut off");
    return checked;
}

// libvips would play the frames that have arrived. Some writers leave out the trailer, so whole blocks are enough.
bool ends_within_a_block(std::string_view gif) {
    std::size_t at = 13;
    const auto byte = [&](std::size_t offset) {
        return offset < gif.size() ? static_cast<std::uint8_t>(gif[offset]) : 0U;
    };
    const auto palette_bytes = [](unsigned flags) { return (flags & 0x80U) != 0 ? 6U << (flags & 7U) : 0; };
    at += palette_bytes(byte(10));
    // An extension or a frame: a header, then runs of data that each start with their length.
    while (byte(at) == '!' || byte(at) == ',') {
        at += byte(at) == '!' ? 2 : 11 + palette_bytes(byte(at + 9));
        while (byte(at) != 0) at += 1 + byte(at);
        ++at;
    }
    return at > gif.size();
}

void release_blob(VipsBlob* blob) {
    vips_area_unref(&blob->area);
}

// Given bytes and no file name, an SVG has no base address, and librsvg then follows only data: links.
VImage load(FileType type, VipsBlob* blob, vips::VOption* options = VImage::option()) {
    VImage image;
    VImage::call(loader_names[static_cast<int>(type)],
                 options->set("buffer", blob)->set("fail_on", VIPS_FAIL_ON_ERROR)->set("out", &image));
    return image;
}

int int_field(const VImage& image, const char* name, int fallback) {
    return image.get_typeof(name) != 0 ? image.get_int(name) : fallback;
}

// In pixels.
struct Plan {
    Size whole;
    Size visible;
};

Plan plan_for(Point own, int frames, FileType type, const DecodeRequest& request) {
    const auto in_pixels = [&](Point size) {
        return Point{std::max(size.x * request.density.x, 1.0), std::max(size.y * request.density.y, 1.0)};
    };
    const Point whole = in_pixels(request.frame.whole(own));
    const Point visible = in_pixels(request.frame.visible(own));
    const double area = visible.x * visible.y;
    const double screen = request.screen.box().right * request.screen.box().bottom;
    // There is room to pan over a picture of several screens. Tiles round each frame up, so frames get half.
    double most = std::min(4 * std::max(screen, 1920.0 * 1080), most_kept_pixels / 2 / frames);
    // Enlarging adds no detail. It is worth its memory only for a still picture that the screen can hold.
    if (type != FileType::svg && (frames > 1 || area > 1.01 * screen)) {
        most = std::min(most, area * std::min(own.x / whole.x, 1.0) * std::min(own.y / whole.y, 1.0));
    }
    const double factor = std::min({1.0, std::sqrt(most / area), longest_side / std::max(whole.x, whole.y)});
    const auto rounded = [factor](Point size) {
        const auto side = [factor](double length) {
            return std::max(static_cast<int>(std::lround(length * factor)), 1);
        };
        return Size{side(size.x), side(size.y)};
    };
    return {rounded(whole), rounded(visible)};
}

VImage scaled(FileType type, VipsBlob* blob, const VImage& header, int frames, Size size) {
    VImage loaded = header;
    if (type == FileType::svg) {
        const double scale = std::max(1.0 * size.width / header.width(), 1.0 * size.height / header.height());
        loaded = load(type, blob, VImage::option()->set("scale", scale));
    }
    vips::VOption* const options =
        VImage::option()->set("height", size.height)->set("size", VIPS_SIZE_FORCE)->set("no_rotate", frames > 1);
    if (header.get_typeof(VIPS_META_ICC_NAME) != 0) options->set("export_profile", "srgb");
    // libwebp smears colours when it shrinks, which is worth it only to spare much memory.
    const bool is_modest_webp = type == FileType::webp && frames == 1 && header.width() * header.height() <= 16'000'000;
    if (type == FileType::svg || type == FileType::bmp || is_modest_webp)
        return loaded.thumbnail_image(size.width, options);
    options->set("fail_on", VIPS_FAIL_ON_ERROR)
        ->set("option_string", frames > 1 ? "fail_on=error,n=-1" : "fail_on=error");
    return VImage::thumbnail_buffer(blob, size.width, options);
}

std::vector<int> delays_of(const VImage& header, int frames) {
    std::vector<int> delays = header.get_typeof("delay") != 0 ? header.get_array_int("delay") : std::vector<int>();
    delays.resize(frames);
    // Files with no delay to speak of are made for browsers, which slow them so.
    std::ranges::replace_if(delays, [](int delay) { return delay <= 10; }, 100);
    return delays;
}

Result<Thumbnail> thumbnail_of(FileType type, VipsBlob* blob, const DecodeRequest& request) {
    const VImage header = load(type, blob);
    // A drawing's own size is only a unit, unless it is shown at that size.
    if (type != FileType::svg || !(request.frame.w || request.frame.h)) {
        const Result<void> checked = check_pixel_count(header.width(), header.height(), request);
        if (!checked) return tl::unexpected(checked.error());
    }
    const int frames = type == FileType::gif || type == FileType::webp ? int_field(header, "n-pages", 1) : 1;
    if (frames > most_picture_frames) {
        return refuse(ErrorCode::limit,
                      fmt::format("has {} frames; a picture may have at most {}", frames, most_picture_frames));
    }
    Size own{header.width(), header.height()};
    if (frames == 1 && int_field(header, VIPS_META_ORIENTATION, 1) >= 5) std::swap(own.width, own.height);
    const Plan plan = plan_for({own.box().right, own.box().bottom}, frames, type, request);

    VImage strip = scaled(type, blob, header, frames, plan.whole);
    const Size size{std::min(plan.visible.width, strip.width()),
                    std::min(plan.visible.height, strip.height() / frames)};
    // All rows are decoded, or a file could be cut off unnoticed below the part that is shown.
    strip = strip.crop((strip.width() - size.width) / 2, 0, size.width, strip.height())
                .colourspace(VIPS_INTERPRETATION_sRGB);
    if (strip.bands() == 3) strip = strip.bandjoin(255);
    strip = strip.extract_band(0, VImage::option()->set("n", 4)).cast(VIPS_FORMAT_UCHAR).copy_memory();
    return Thumbnail{own, size, strip, delays_of(header, frames), int_field(header, "loop", 0)};
}

}  // namespace

void start_vips() {
    // Either library would move a large picture to a file, where the memory cap does not count it.
    setenv("VIPS_DISC_THRESHOLD", "1024g", 1);
    setenv("MAGICK_DISK_LIMIT", "0", 1);
    if (VIPS_INIT("scanfill-decoder") != 0) vips_error_exit(nullptr);
    vips_cache_set_max(0);
    vips_concurrency_set(std::min(vips_concurrency_get(), 2));
    vips_operation_block_set("VipsForeignLoad", TRUE);
    for (const char* const name : loader_names) {
        vips_operation_block_set(g_type_name(vips_type_find("VipsForeignLoad", name)), FALSE);
    }
}

Result<Thumbnail> decode_picture(std::string_view bytes, const DecodeRequest& request) {
    const std::optional<FileType> type = type_of(bytes);
    if (!type) return refuse(ErrorCode::value, "is not a picture; use PNG, JPEG, WebP, GIF, BMP or SVG");
    if (type == FileType::bmp) {
        if (const Result<void> checked = check_bmp(bytes, request); !checked) return tl::unexpected(checked.error());
    }
    if (type == FileType::gif && ends_within_a_block(bytes)) return refuse(ErrorCode::value, "is cut off");
    const COwner<VipsBlob, release_blob> blob(vips_blob_new(nullptr, bytes.data(), bytes.size()));
    vips_error_clear();
    try {
        return thumbnail_of(*type, blob.get(), request);
    } catch (const vips::VError& error) {
        const std::string_view report = error.what();
        if (report.find("memory") != std::string_view::npos) {
            return refuse(ErrorCode::limit,
                          fmt::format("needs more than {} bytes of memory to decode", request.memory_bytes));
        }
        return refuse(ErrorCode::value, fmt::format("is damaged or cut off: {}", report.substr(0, report.find('\n'))));
    }
}

}  // namespace scanfill
