// Packs finished tiles and writes them to the screen. Screen memory is never read.

namespace scanfill::HWY_NAMESPACE {

constexpr std::ptrdiff_t pixel_bytes = 4;

// What is added to each pixel of a tile before its fraction of a level is dropped.
using Rounding = std::array<Coverage::Column, tile_size>;

// A shade over a half, so that an exact half goes up whichever way it was summed.
constexpr std::int16_t plain_bias = 68;

// Dither stays within half a level of the plain bias, and so leaves a colour that is on a level as it is.
constexpr Rounding make_rounding(bool dither) {
    Rounding rounding;
    for (int x = 0; x < tile_size; ++x) {
        for (int y = 0; y < tile_size; ++y)
            rounding[x].rows[y] = dither ? 8 + dither_threshold(x, y) * 116 / 256 : plain_bias;
    }
    return rounding;
}

constexpr std::array roundings{make_rounding(false), make_rounding(true)};

HWY_INLINE const Rounding& rounding_for(std::uint16_t marks) {
    return roundings[(marks & Layer::wants_dither) != 0 ? 1 : 0];
}

HWY_INLINE Shorts bias_at(const Rounding& rounding, int pair, int group) {
    const Coverage::Column* const left = &rounding[std::size_t{2} * pair];
    const std::size_t row = std::size_t{lanes} * group;
    return paired(Load(i32, &left[0].rows[row]), Load(i32, &left[1].rows[row]));
}

HWY_INLINE Shorts to_level(Shorts value, Shorts bias) {
    return hn::ShiftRight<ink_fraction_bits>(SaturatedAdd(value, bias));
}

// The low and high halves of pixels in the screen's format.
struct Packed {
    Shorts low;
    Shorts high;
};

HWY_INLINE Shorts two_bytes(Shorts low, Shorts high) {
    return Or(low, hn::ShiftLeft<8>(high));
}

HWY_INLINE Packed pack(const Pixels& pixels, Shorts bias) {
    return {two_bytes(to_level(pixels.blue, bias), to_level(pixels.green, bias)),
            two_bytes(to_level(pixels.red, bias), Set(i16, 255))};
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

HWY_INLINE void store_tile(Layer::Planes& planes, const Pixels& wash, const Rounding& rounding, std::byte* to,
                           std::ptrdiff_t pitch) {
    for (int group = 0; group < row_groups; ++group) {
        // Whole rows of the tile are written one after the other, as write-combined memory likes.
        std::array<std::array<Ints, lanes>, row_groups> squares;
        HWY_UNROLL(8)
        for (int pair = 0; pair < column_pairs; ++pair) {
            Packed packed = pack(take_pixels(pixels_at(planes, pair, group), wash), bias_at(rounding, pair, group));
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
    Packed packed = pack(spread(wash), Set(i16, plain_bias));
    const Ints pixels = left_column(packed.low, packed.high);
    const std::int32_t pixel = GetLane(pixels);
    for (int row = 0; row < height; ++row, to += pitch) {
        int x = 0;
        HWY_UNROLL(4)
        for (; x + lanes <= width; x += lanes) write_pixels(pixels, to + x * pixel_bytes);
        for (; x < width; ++x) std::memcpy(to + x * pixel_bytes, &pixel, pixel_bytes);
    }
}

inline void store(Layer& layer, Ink background, int band, const Surface& surface) {
    const TileSet& tiles = layer.wanted;
    const auto pitch = static_cast<std::ptrdiff_t>(surface.pitch);
    const int height = std::min(surface.height - band * tile_size, tile_size);
    const int tile_count = tiles_for(surface.width);
    for (int tile = tiles.next(0); tile < tile_count; tile = tiles.next(tile)) {
        const int left = tile * tile_size;
        std::byte* const to = surface.pixels + pitch * band * tile_size + left * pixel_bytes;
        const Layer::Wash wash = std::exchange(layer.washes[tile], {});
        if (layer.marks[tile] == 0) {
            for (++tile; tiles.has(tile) && layer.marks[tile] == 0 && layer.washes[tile] == wash; ++tile) {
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
        store_tile(layer.planes[tile], spread(with_ink_behind(wash, background)), rounding_for(layer.marks[tile]),
                   whole ? to : spare.data(), whole ? pitch : spare_pitch);
        for (int row = 0; !whole && row < height; ++row) {
            std::memcpy(to + row * pitch, &spare[row * spare_pitch], width * pixel_bytes);
        }
        layer.marks[tile++] = 0;
    }
}

inline bool take_tile(Layer& layer, int tile, Bitmap::Tile& to) {
    Pixels wash = spread(std::exchange(layer.washes[tile], {}));
    const Rounding& rounding = rounding_for(std::exchange(layer.marks[tile], 0));
    Shorts most_alpha = Zero(i16);
    for (int group = 0; group < row_groups; ++group) {
        for (int pair = 0; pair < column_pairs; ++pair) {
            Inks ink = inks_of(take_pixels(pixels_at(layer.planes[tile], pair, group), wash));
            const Shorts bias = bias_at(rounding, pair, group);
            const Shorts alpha = to_level(times(ink.alpha, Set(i16, 255 << ink_fraction_bits)), bias);
            const auto level = [&](Shorts value) HWY_ATTR { return Min(to_level(value, bias), alpha); };
            const Shorts low = two_bytes(level(ink.blue), level(ink.green));
            const Shorts high = two_bytes(level(ink.red), alpha);
            write_pixels(left_column(low, high), reinterpret_cast<std::byte*>(&to.at(2 * pair, group * lanes)));
            write_pixels(right_column(low, high), reinterpret_cast<std::byte*>(&to.at(2 * pair + 1, group * lanes)));
            most_alpha = Max(most_alpha, alpha);
        }
    }
    return !AllTrue(i16, Eq(most_alpha, Zero(i16)));
}

}  // namespace scanfill::HWY_NAMESPACE
