// Writes finished tiles to the screen, in its format and turned as it is. Screen memory is never read.

namespace scanfill::HWY_NAMESPACE {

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

// A line is 16 pixels of a row of the panel. On a sideways panel that is a column of the tile, which needs no
// transpose.
template <int Bytes, bool Sideways>
class BandWriter {
public:
    BandWriter(const Surface& surface, int band)
        : surface_(surface),
          panel_{0, 0, surface.width, surface.height},
          pitch_(static_cast<std::ptrdiff_t>(surface.pitch)),
          packer_(layout_of(surface.format)),
          band_(band),
          backwards_(surface.rotation == Rotation::quarter || surface.rotation == Rotation::half),
          upwards_(surface.rotation == Rotation::half || surface.rotation == Rotation::three_quarters) {}

    HWY_INLINE void write(Layer& layer, Ink background) {
        const TileSet& tiles = layer.wanted;
        for (int tile = tiles.next(0); tile < max_tiles; tile = tiles.next(tile)) {
            const int first = tile++;
            // Only copies that hide all behind them close a tile that has no wash.
            const bool stays_packed =
                packer_.is_native() && !layer.open.has(first) && layer.washes[first] == Layer::Wash{};
            Layer::Planes& planes = stays_packed ? layer.planes[first] : planes_of(layer, first);
            const Layer::Wash wash = std::exchange(layer.washes[first], {});
            const std::uint16_t marks = std::exchange(layer.marks[first], 0);
            for (; marks == 0 && tiles.has(tile) && layer.marks[tile] == 0 && layer.washes[tile] == wash; ++tile) {
                layer.washes[tile] = {};
            }
            const PixelBox box = box_of(first, tile);
            const PixelBox seen = intersection(box, panel_);
            if (marks == 0 && Bytes == 4) {
                write_plain(with_ink_behind(wash, background), seen);
                continue;
            }
            // A tile cut by the border, or one that repeats, is made aside and copied.
            const bool direct = box == seen && tile == first + 1;
            if constexpr (Sideways) prefetch(tile + 1);
            std::byte* const to = direct ? address(box.left, box.top) : aside_.data();
            const std::ptrdiff_t pitch = direct ? pitch_ : line_bytes;
            if (Bytes == 4 && marks == Layer::has_copies) {
                write_copies(layer, first, to, pitch);
            } else {
                write_planes(planes, with_ink_behind(wash, background), marks, to, pitch);
            }
            if (!direct) repeat_aside(box, seen);
        }
    }

private:
    static constexpr std::ptrdiff_t line_bytes = std::ptrdiff_t{tile_size} * Bytes;

    PixelBox box_of(int first_tile, int end_tile) const {
        return to_panel({first_tile * tile_size, band_ * tile_size, end_tile * tile_size, (band_ + 1) * tile_size},
                        {surface_.width, surface_.height}, surface_.rotation);
    }

    std::byte* address(int x, int y) const { return surface_.pixels + y * pitch_ + std::ptrdiff_t{x} * Bytes; }

    // No processor foresees lines that are a page apart. Uncached memory ignores the hint.
    HWY_INLINE void prefetch(int tile) const {
        const PixelBox box = intersection(box_of(tile, tile + 1), panel_);
        for (int y = box.top; y < box.bottom; ++y) {
            __builtin_prefetch(address(box.left, y), 1);
            __builtin_prefetch(address(box.right - 1, y), 1);
        }
    }

    HWY_INLINE void write_part(Ints pixels, std::byte* line, int part) const {
        if (backwards_) {
            write_pixels<Bytes>(Reverse(i32, pixels), line + std::ptrdiff_t{lanes} * Bytes * (row_groups - 1 - part));
        } else {
            write_pixels<Bytes>(pixels, line + std::ptrdiff_t{lanes} * Bytes * part);
        }
    }

    HWY_INLINE void write_planes(Layer::Planes& planes, Layer::Wash behind, std::uint16_t marks, std::byte* to,
                                 std::ptrdiff_t pitch) const {
        const Rounding& rounding = rounding_for(Packer<Bytes>::always_dithers ? Layer::wants_dither : marks);
        Pixels wash = spread(behind);
        write_tile(to, pitch, [&](int pair, int group, Ints& left, Ints& right) HWY_ATTR {
            Packed packed =
                packer_.pack(take_pixels(pixels_at(planes, pair, group), wash), bias_at(rounding, pair, group));
            left = left_column(packed.low, packed.high);
            right = right_column(packed.low, packed.high);
        });
    }

    HWY_INLINE void write_copies(const Layer& layer, int tile, std::byte* to, std::ptrdiff_t pitch) const {
        const CopiedPixels pixels(layer, tile);
        write_tile(to, pitch, [&](int pair, int group, Ints& left, Ints& right) HWY_ATTR {
            left = pixels.column(2 * pair, group);
            right = pixels.column(2 * pair + 1, group);
        });
    }

    // `take` gives two columns at a time. Each line is written whole before the next, as write-combined memory likes.
    template <class Take>
    HWY_INLINE void write_tile(std::byte* to, std::ptrdiff_t pitch, const Take& take) const {
        if (upwards_) to += (tile_size - 1) * std::exchange(pitch, -pitch);
        if constexpr (Sideways) {
            for (int pair = 0; pair < column_pairs; ++pair) {
                std::array<std::array<Ints, row_groups>, 2> columns;
                HWY_UNROLL(4)
                for (int group = 0; group < row_groups; ++group)
                    take(pair, group, columns[0][group], columns[1][group]);
                HWY_UNROLL(8)
                for (int cell = 0; cell < 2 * row_groups; ++cell) {
                    const int column = cell / row_groups;
                    write_part(columns[column][cell % row_groups], to + (2 * pair + column) * pitch, cell % row_groups);
                }
            }
            return;
        }
        for (int group = 0; group < row_groups; ++group) {
            std::array<std::array<Ints, lanes>, row_groups> squares;
            HWY_UNROLL(8)
            for (int pair = 0; pair < column_pairs; ++pair) {
                std::array<Ints, lanes>& square = squares[2 * pair / lanes];
                take(pair, group, square[2 * pair % lanes], square[2 * pair % lanes + 1]);
            }
            HWY_UNROLL(4)
            for (int square = 0; square < row_groups; ++square) transpose(squares[square]);
            HWY_UNROLL(16)
            for (int cell = 0; cell < tile_size; ++cell) {
                const int row = cell / row_groups;
                write_part(squares[cell % row_groups][row], to + (group * lanes + row) * pitch, cell % row_groups);
            }
        }
    }

    void repeat_aside(PixelBox box, PixelBox seen) const {
        // Only one end of a line can be cut.
        const int cut_before = (box.left - seen.left) & (tile_size - 1);
        for (int y = seen.top; y < seen.bottom; ++y) {
            const std::byte* const line = &aside_[((y - box.top) & (tile_size - 1)) * line_bytes];
            std::byte* to = address(seen.left, y);
            std::byte* const end = address(seen.right, y);
            if (cut_before != 0) to = std::copy_n(line + (tile_size - cut_before) * Bytes, cut_before * Bytes, to);
            for (; end - to >= line_bytes; to += line_bytes) std::memcpy(to, line, line_bytes);
            if (to != end) std::copy_n(line, end - to, to);
        }
    }

    HWY_INLINE void write_plain(Layer::Wash wash, PixelBox box) const {
        Packed packed = packer_.pack(spread(wash), Set(i16, plain_bias));
        const Ints pixels = left_column(packed.low, packed.high);
        const std::int32_t pixel = GetLane(pixels);
        const int width = box.right - box.left;
        const std::ptrdiff_t pitch = pitch_;
        std::byte* to = address(box.left, box.top);
        for (int rows = box.bottom - box.top; rows > 0; --rows, to += pitch) {
            std::ptrdiff_t x = 0;
            for (; x + tile_size <= width; x += tile_size) {
                HWY_UNROLL(4)
                for (int part = 0; part < row_groups; ++part) write_pixels<4>(pixels, to + 4 * (x + part * lanes));
            }
            for (; x < width; ++x) std::memcpy(to + 4 * x, &pixel, 4);
        }
    }

    Surface surface_;
    PixelBox panel_;
    std::ptrdiff_t pitch_;
    Packer<Bytes> packer_;
    int band_;
    bool backwards_;  // a line runs from right to left
    bool upwards_;    // lines follow each other from the bottom up
    alignas(64) std::array<std::byte, tile_size * line_bytes> aside_;
};

template <int Bytes, bool Sideways>
HWY_NOINLINE HWY_FLATTEN void store_as(Layer& layer, Ink background, const Surface& surface) {
    BandWriter<Bytes, Sideways>(surface, layer.band).write(layer, background);
}

template <int Bytes>
HWY_INLINE void store_as(Layer& layer, Ink background, const Surface& surface) {
    if (is_sideways(surface.rotation)) return store_as<Bytes, true>(layer, background, surface);
    store_as<Bytes, false>(layer, background, surface);
}

inline void store(Layer& layer, Ink background, const Surface& surface) {
    switch (layout_of(surface.format).bytes) {
        case 2: return store_as<2>(layer, background, surface);
        case 3: return store_as<3>(layer, background, surface);
        default: return store_as<4>(layer, background, surface);
    }
}

}  // namespace scanfill::HWY_NAMESPACE
