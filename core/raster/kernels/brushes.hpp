// A brush gives the sweep the colours of a shape, tile by tile.

namespace scanfill::HWY_NAMESPACE {

// A vector of premultiplied colours.
struct Inks {
    Shorts red;
    Shorts green;
    Shorts blue;
    Shorts alpha;
};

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

    Ink ink() const { return ink_; }

    HWY_INLINE void start_tile(int /*tile*/, Layer::Wash wash) {
        inks_ = {Set(i16, ink_.red), Set(i16, ink_.green), Set(i16, ink_.blue), Set(i16, ink_.alpha)};
        if (wash.light != full_fraction) inks_ = behind_wash(inks_, spread(wash));
    }

    HWY_INLINE Inks at(int /*pair*/, int /*group*/) const { return inks_; }

private:
    Ink ink_;
    Inks inks_;
};

}  // namespace scanfill::HWY_NAMESPACE
