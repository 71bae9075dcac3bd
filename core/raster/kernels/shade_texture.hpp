// A bitmap's colours for one tile: copied where its pixels are the screen's, and else interpolated.

namespace scanfill::HWY_NAMESPACE {

HWY_INLINE Ints load_words(const std::uint32_t* from) {
    return LoadU(i32, reinterpret_cast<const std::int32_t*>(from));
}

// From two columns of 0xAARRGGBB.
HWY_INLINE Inks unpack(Ints left, Ints right) {
    const auto low_half = [](Ints words) HWY_ATTR { return hn::ShiftRight<16>(hn::ShiftLeft<16>(words)); };
    const Shorts low = paired(low_half(left), low_half(right));
    const Shorts high = paired(hn::ShiftRight<16>(left), hn::ShiftRight<16>(right));
    const Shorts level_bits = Set(i16, 0xff << ink_fraction_bits);
    const Shorts alpha = And(hn::ShiftRight<1>(high), level_bits);
    return {And(hn::ShiftLeft<ink_fraction_bits>(high), level_bits), And(hn::ShiftRight<1>(low), level_bits),
            And(hn::ShiftLeft<ink_fraction_bits>(low), level_bits), Or(alpha, hn::ShiftRight<8>(alpha))};
}

inline void unpack_tile(const std::uint32_t* columns, int column_step, Layer::Planes& out) {
    for (int group = 0; group < row_groups; ++group) {
        for (int pair = 0; pair < column_pairs; ++pair) {
            const std::uint32_t* const left = columns + 2 * pair * column_step + group * lanes;
            store_inks(unpack(load_words(left), load_words(left + column_step)), pixels_at(out, pair, group));
        }
    }
}

HWY_INLINE Inks mix(const Inks& from, const Inks& to, Shorts share) {
    const auto channel = [share](Shorts a, Shorts b) HWY_ATTR { return Add(a, times(Sub(b, a), share)); };
    return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue),
            channel(from.alpha, to.alpha)};
}

// The cells under one tile, and where its pixels lie among them.
class Footprint {
public:
    // A pixel spans at most two cells each way, and the tile may be turned.
    static constexpr int side = 48;
    static constexpr int fraction_bits = 15;

    // `first` is where the centre of the tile's first pixel lies, with the centres of cells at whole numbers.
    Footprint(const Texture& texture, Point first) {
        const Transform& map = texture.from_screen;
        const Box spread =
            Transform{map.x_axis, map.y_axis, first}(Box{0, 0, tile_size - 1, tile_size - 1}).grown(0.01);
        const auto cell = [](double at) { return static_cast<int>(std::floor(at)); };
        const PixelBox box{cell(spread.left), cell(spread.top), cell(spread.right) + 2, cell(spread.bottom) + 2};
        read_cells(texture, box, cells_.data(), side);
        const auto fixed = [](double value) {
            return static_cast<std::int32_t>(std::lrint(value * (1 << fraction_bits)));
        };
        x_ = {fixed(first.x - box.left), fixed(map.x_axis.x), fixed(map.y_axis.x)};
        y_ = {fixed(first.y - box.top), fixed(map.x_axis.y), fixed(map.y_axis.y)};
    }

    HWY_INLINE Inks sample(int pair, int group) const {
        const Ints left_x = x_.at(2 * pair, group);
        const Ints left_y = y_.at(2 * pair, group);
        const Ints right_x = Add(left_x, Set(i32, x_.across));
        const Ints right_y = Add(left_y, Set(i32, y_.across));
        const Ints left = index_of(left_x, left_y);
        const Ints right = index_of(right_x, right_y);
        const auto neighbour = [&](int offset) HWY_ATTR { return unpack(fetch(left, offset), fetch(right, offset)); };
        const Ints fraction = Set(i32, (1 << fraction_bits) - 1);
        const Shorts down = paired(And(left_y, fraction), And(right_y, fraction));
        return mix(mix(neighbour(0), neighbour(1), down), mix(neighbour(side), neighbour(side + 1), down),
                   paired(And(left_x, fraction), And(right_x, fraction)));
    }

private:
    struct Axis {
        std::int32_t first;
        std::int32_t across;
        std::int32_t down;

        HWY_INLINE Ints at(int column, int group) const {
            return Add(Mul(rounded(rows_of(group)), Set(i32, down)), Set(i32, first + column * across));
        }
    };

    static HWY_INLINE Ints index_of(Ints x, Ints y) {
        return Add(Mul(hn::ShiftRight<fraction_bits>(x), Set(i32, side)), hn::ShiftRight<fraction_bits>(y));
    }

    HWY_INLINE Ints fetch(Ints index, int offset) const {
        if (x_.down == 0 && y_.down == 1 << fraction_bits) return load_words(&cells_[GetLane(index) + offset]);
        return GatherIndex(i32, reinterpret_cast<const std::int32_t*>(&cells_[offset]), index);
    }

    alignas(64) std::array<std::uint32_t, std::size_t{side} * side> cells_;
    Axis x_{};
    Axis y_{};
};

// Returns the colour if it is known to be the same all over the tile, and else fills `out`.
inline std::optional<Ink> shade_texture(const Texture& texture, Point corner, Layer::Planes& out) {
    const Transform& map = texture.from_screen;
    const Point first = map(corner + Point{0.5, 0.5}) - Point{0.5, 0.5};
    if (!(std::abs(first.x) + std::abs(first.y) < 1e9)) return Ink{};
    const auto left = static_cast<int>(std::lrint(first.x));
    const auto top = static_cast<int>(std::lrint(first.y));
    const Point error = Point{std::abs(first.x - left), std::abs(first.y - top)};
    const double stray =
        std::abs(map.x_axis.x - 1) + std::abs(map.x_axis.y) + std::abs(map.y_axis.x) + std::abs(map.y_axis.y - 1);
    if (error.x + error.y + stray * tile_size > 1e-4) {
        const Footprint footprint(texture, first);
        for (int group = 0; group < row_groups; ++group) {
            for (int pair = 0; pair < column_pairs; ++pair)
                store_inks(footprint.sample(pair, group), pixels_at(out, pair, group));
        }
        return std::nullopt;
    }

    const Bitmap& bitmap = *texture.bitmap;
    const PixelBox box{left, top, left + tile_size, top + tile_size};
    if (texture.cell == Size{1, 1} && (left | top) % tile_size == 0 &&
        intersection(box, {0, 0, bitmap.width(), bitmap.height()}) == box) {
        const Bitmap::Tile* const tile = bitmap.row(tile_of(top))[tile_of(left)].get();
        if (tile == nullptr) return Ink{};
        unpack_tile(tile->pixels.data(), tile_size, out);
        return std::nullopt;
    }
    alignas(64) std::array<std::uint32_t, std::size_t{tile_size} * tile_size> cells;
    read_cells(texture, box, cells.data(), tile_size);
    unpack_tile(cells.data(), tile_size, out);
    return std::nullopt;
}

}  // namespace scanfill::HWY_NAMESPACE
