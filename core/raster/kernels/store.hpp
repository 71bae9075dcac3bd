// Packs finished tiles and writes them to the screen. Screen memory is never read.

namespace scanfill::HWY_NAMESPACE {

constexpr std::ptrdiff_t pixel_bytes = 4;

// Rounds to 8 bits. The bias is a shade over a half, so that an exact half goes up whichever way it was summed.
HWY_INLINE Shorts to_level(Shorts value) {
    return hn::ShiftRight<ink_fraction_bits>(SaturatedAdd(value, Set(i16, 68)));
}

// The low and high halves of pixels in the screen's format.
struct Packed {
    Shorts low;
    Shorts high;
};

HWY_INLINE Packed pack(const Pixels& pixels) {
    return {Or(to_level(pixels.blue), hn::ShiftLeft<8>(to_level(pixels.green))),
            Or(to_level(pixels.red), Set(i16, -256))};
}

HWY_INLINE void transpose(std::array<Ints, lanes>& square) {
    HWY_UNROLL(4)
    for (int round = 1; round < lanes; round *= 2) {
        std::array<Ints, lanes> dealt;
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < lanes / 2; ++i) {
            dealt[i] = ConcatEven(i32, square[2 * i + 1], square[2 * i]);
            dealt[i + lanes / 2] = ConcatOdd(i32, square[2 * i + 1], square[2 * i]);
        }
        HWY_UNROLL(16)
        for (std::size_t i = 0; i < lanes; ++i) square[i] = dealt[i];
    }
}

HWY_INLINE void write_pixels(Ints pixels, std::byte* to) {
    StoreU(pixels, i32, reinterpret_cast<std::int32_t*>(to));
}

HWY_INLINE void store_tile(Layer::Planes& planes, const Pixels& wash, std::byte* to, std::ptrdiff_t pitch) {
    for (int group = 0; group < row_groups; ++group) {
        // Whole rows of the tile are written one after the other, as write-combined memory likes.
        std::array<std::array<Ints, lanes>, row_groups> squares;
        HWY_UNROLL(8)
        for (int pair = 0; pair < column_pairs; ++pair) {
            Packed packed = pack(take_pixels(pixels_at(planes, pair, group), wash));
            squares[2 * pair / lanes][2 * pair % lanes] = left_column(packed.low, packed.high);
            squares[2 * pair / lanes][2 * pair % lanes + 1] = right_column(packed.low, packed.high);
        }
        HWY_UNROLL(4)
        for (int square = 0; square < row_groups; ++square) transpose(squares[square]);
        HWY_UNROLL(16)
        for (int cell = 0; cell < tile_size; ++cell) {
            const int row = cell / row_groups;
            const int square = cell % row_groups;
            write_pixels(squares[square][row], to + (group * lanes + row) * pitch + pixel_bytes * square * lanes);
        }
    }
}

HWY_INLINE void store_plain(Layer::Wash wash, std::byte* to, std::ptrdiff_t pitch, int width, int height) {
    Packed packed = pack(spread(wash));
    const Ints pixels = left_column(packed.low, packed.high);
    const std::int32_t pixel = GetLane(pixels);
    for (int row = 0; row < height; ++row, to += pitch) {
        int x = 0;
        HWY_UNROLL(4)
        for (; x + lanes <= width; x += lanes) write_pixels(pixels, to + x * pixel_bytes);
        for (; x < width; ++x) std::memcpy(to + x * pixel_bytes, &pixel, pixel_bytes);
    }
}

inline void store(Layer& layer, const TileSet& tiles, Ink background, int band, const Surface& surface) {
    const auto pitch = static_cast<std::ptrdiff_t>(surface.pitch);
    const int height = std::min(surface.height - band * tile_size, tile_size);
    const int tile_count = tiles_for(surface.width);
    for (int tile = tiles.next(0); tile < tile_count; tile = tiles.next(tile)) {
        const int left = tile * tile_size;
        std::byte* const to = surface.pixels + pitch * band * tile_size + left * pixel_bytes;
        const Layer::Wash wash = std::exchange(layer.washes[tile], {});
        if (layer.painted[tile] == 0) {
            for (++tile; tiles.has(tile) && layer.painted[tile] == 0 && layer.washes[tile] == wash; ++tile) {
                layer.washes[tile] = {};
            }
            store_plain(with_ink_behind(wash, background), to, pitch, std::min(tile * tile_size, surface.width) - left,
                        height);
            continue;
        }
        const int width = std::min(surface.width - left, tile_size);
        const bool whole = width == tile_size && height == tile_size;
        constexpr std::ptrdiff_t spare_pitch = tile_size * pixel_bytes;
        alignas(64) std::array<std::byte, tile_size * spare_pitch> spare;
        store_tile(layer.planes[tile], spread(with_ink_behind(wash, background)), whole ? to : spare.data(),
                   whole ? pitch : spare_pitch);
        for (int row = 0; !whole && row < height; ++row) {
            std::memcpy(to + row * pitch, &spare[row * spare_pitch], width * pixel_bytes);
        }
        layer.painted[tile++] = 0;
    }
}

}  // namespace scanfill::HWY_NAMESPACE
