// A brush gives the sweep the colours of a shape, tile by tile: `shade` looks at a tile and returns its colour if it
// has only one, `start_tile` readies it for `at`, and `marks` tells how the tile was painted.

namespace scanfill::HWY_NAMESPACE {

// What a colour adds to the picture when it lies behind a wash.
HWY_INLINE Inks behind_wash(const Inks& ink, const Pixels& wash) {
    return {SaturatedAdd(times(wash.red, ink.alpha), times(ink.red, wash.light)),
            SaturatedAdd(times(wash.green, ink.alpha), times(ink.green, wash.light)),
            SaturatedAdd(times(wash.blue, ink.alpha), times(ink.blue, wash.light)), ink.alpha};
}

class SolidBrush {
public:
    static constexpr bool is_solid = true;

    explicit SolidBrush(Ink ink) : ink_(ink) {}

    std::optional<Ink> shade(int /*tile*/) const { return ink_; }
    static std::uint16_t marks() { return Layer::has_pixels; }

    HWY_INLINE void start_tile(Layer::Wash wash) {
        inks_ = spread(ink_);
        if (wash.light != full_fraction) inks_ = behind_wash(inks_, spread(wash));
    }

    HWY_INLINE Inks at(int /*pair*/, int /*group*/) const { return inks_; }

private:
    Ink ink_;
    Inks inks_;
};

// Takes a tile out of a layer. Returns the colour if it is the same all over, and else fills `out`.
inline std::optional<Ink> shade_layer(Layer& layer, int tile, Layer::Planes& out) {
    Layer::Planes& planes = planes_of(layer, tile);
    const Layer::Wash wash = std::exchange(layer.washes[tile], {});
    if (std::exchange(layer.marks[tile], 0) == 0) return wash.ink();
    Pixels behind = spread(wash);
    for (int group = 0; group < row_groups; ++group) {
        for (int pair = 0; pair < column_pairs; ++pair) {
            store_inks(inks_of(take_pixels(pixels_at(planes, pair, group), behind)), pixels_at(out, pair, group));
        }
    }
    return std::nullopt;
}

inline std::optional<Ink> shade_columns(const std::uint32_t* columns, Layer::Planes& out) {
    for (int group = 0; group < row_groups; ++group) {
        for (int pair = 0; pair < column_pairs; ++pair) {
            const std::uint32_t* const left = columns + 2 * pair * tile_size + group * lanes;
            store_inks(unpack(load_words(left), load_words(left + tile_size)), pixels_at(out, pair, group));
        }
    }
    return std::nullopt;
}

// For any source but a plain ink.
class TileBrush {
public:
    static constexpr bool is_solid = false;

    TileBrush(const Source& source, int band) : source_(source), band_(band) {}

    HWY_NOINLINE std::optional<Ink> shade(int tile) {
        const Point corner{static_cast<double>(tile * tile_size), static_cast<double>(band_ * tile_size)};
        marks_ = Layer::has_pixels;
        if (source_.layer != nullptr) {
            marks_ |= source_.layer->marks[tile] & Layer::wants_dither;
            even_ = shade_layer(*source_.layer, tile, inks_);
        } else if (source_.columns != nullptr) {
            even_ = shade_columns(source_.columns + std::ptrdiff_t{tile} * tile_size * tile_size, inks_);
        } else if (const Ramp* const ramp = std::get_if<Ramp>(&source_.shader->form)) {
            even_ = shade_ramp(*ramp, corner, inks_);
            marks_ |= even_ ? 0 : Layer::wants_dither;
        } else {
            even_ = shade_texture(*std::get_if<Texture>(&source_.shader->form), tile, band_, inks_);
        }
        if (even_) return even_->faded(source_.ink.alpha);
        return std::nullopt;
    }

    // For a tile that is wholly covered. False if it has to be painted.
    HWY_INLINE bool copy_into(Layer& layer, int tile) {
        if (source_.columns != nullptr) return false;
        if (source_.layer == nullptr) {
            const Texture* const texture = std::get_if<Texture>(&source_.shader->form);
            return texture != nullptr && is_opaque_copy(*texture, tile, band_) &&
                   add_copy(layer, tile, {texture, source_.ink.alpha});
        }
        Layer& inner = *source_.layer;
        if (inner.marks[tile] != Layer::has_copies || inner.copies[tile].opacity != full_fraction) return false;
        if (!add_copy(layer, tile, {inner.copies[tile].front, source_.ink.alpha})) return false;
        inner.marks[tile] = 0;
        return true;
    }

    std::uint16_t marks() const { return marks_; }

    HWY_NOINLINE void start_tile(Layer::Wash wash) {
        const bool fades = source_.ink.alpha != full_fraction;
        const bool washed = wash.light != full_fraction;
        if (!even_ && !fades && !washed) return;
        const Shorts opacity = Set(i16, source_.ink.alpha);
        Pixels in_front = spread(wash);
        Inks even = spread(even_.value_or(Ink{}));
        for (int group = 0; group < row_groups; ++group) {
            for (int pair = 0; pair < column_pairs; ++pair) {
                Inks ink = even_ ? even : at(pair, group);
                if (fades) {
                    ink = {times(ink.red, opacity), times(ink.green, opacity), times(ink.blue, opacity),
                           times(ink.alpha, opacity)};
                }
                if (washed) ink = behind_wash(ink, in_front);
                store_inks(ink, pixels_at(inks_, pair, group));
            }
        }
    }

    HWY_INLINE Inks at(int pair, int group) { return load_inks(pixels_at(inks_, pair, group)); }

private:
    Layer::Planes inks_;
    Source source_;
    int band_;
    std::optional<Ink> even_;
    std::uint16_t marks_ = 0;
};

}  // namespace scanfill::HWY_NAMESPACE
