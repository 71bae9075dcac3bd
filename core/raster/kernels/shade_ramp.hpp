// A gradient's colours for one tile. A colour is that of the last stop before the tile, plus a share of each step
// between stops that falls within the tile, so no table limits the precision.

namespace scanfill::HWY_NAMESPACE {

// Keeps squares finite.
inline float tamed(double value) {
    return static_cast<float>(value < 1e15 ? std::max(value, -1e15) : 1e15);
}

// The gradient's position at each pixel of a tile.
class RampPositions {
public:
    HWY_INLINE RampPositions(const Ramp& ramp, Point corner) : radial_(ramp.radial) {
        const Transform& map = ramp.from_screen;
        const Point first = map(corner + Point{0.5, 0.5});
        x_ = {tamed(first.x), tamed(map.x_axis.x), tamed(map.y_axis.x)};
        y_ = {tamed(first.y), tamed(map.x_axis.y), tamed(map.y_axis.y)};
        const float half = tile_size / 2.0F - 0.5F;
        const Point middle{x_.first + half * (x_.across + x_.down), y_.first + half * (y_.across + y_.down)};
        const Point spread{half * (std::abs(x_.across) + std::abs(x_.down)),
                           half * (std::abs(y_.across) + std::abs(y_.down))};
        const double centre = radial_ ? length(middle) : middle.x;
        const double reach = radial_ ? length(spread) : spread.x;
        least_ = centre - reach;
        most_ = centre + reach;
    }

    double least() const { return least_; }
    double most() const { return most_; }

    HWY_INLINE Floats at(int column, int group) const {
        const Floats x = x_.at(column, group);
        if (!radial_) return x;
        const Floats y = y_.at(column, group);
        return Sqrt(Add(Mul(x, x), Mul(y, y)));
    }

private:
    struct Axis {
        float first;
        float across;
        float down;

        HWY_INLINE Floats at(int column, int group) const {
            return Add(Add(Mul(rows_of(group), Set(f32, down)), Set(f32, first)),
                       Mul(Set(f32, counting[column]), Set(f32, across)));
        }
    };

    bool radial_;
    Axis x_{};
    Axis y_{};
    double least_ = 0;
    double most_ = 0;
};

// Returns the colour if it is the same all over the tile, and else fills `out`.
inline std::optional<Ink> shade_ramp(const Ramp& ramp, Point corner, Layer::Planes& out) {
    const RampPositions positions(ramp, corner);
    auto stop = std::ranges::upper_bound(ramp.stops, positions.least(), {}, &Ramp::Stop::position);
    if (stop != ramp.stops.begin()) --stop;
    const auto is_in_tile = [&] { return stop + 1 != ramp.stops.end() && stop->position < positions.most(); };
    const Ink first_ink = stop->ink;
    bool varies = false;
    for (; is_in_tile(); ++stop) {
        const Ink from = stop[0].ink;
        const Ink to = stop[1].ink;
        if (from == to) continue;
        const auto step = [&](std::int16_t Ink::* channel) {
            return static_cast<std::int16_t>(to.*channel - from.*channel);
        };
        Inks change = spread(Ink{step(&Ink::red), step(&Ink::green), step(&Ink::blue), step(&Ink::alpha)});
        const Floats start = Set(f32, stop->position);
        const Floats rate = Set(f32, full_fraction / std::max(stop[1].position - stop[0].position, 1e-12F));
        const auto share_at = [&](int column, int group) HWY_ATTR {
            return rounded(clamped(Mul(Sub(positions.at(column, group), start), rate), Set(f32, full_fraction)));
        };
        Inks first = spread(first_ink);
        for (int group = 0; group < row_groups; ++group) {
            HWY_UNROLL(8)
            for (int pair = 0; pair < column_pairs; ++pair) {
                const Shorts share = paired(share_at(2 * pair, group), share_at(2 * pair + 1, group));
                std::int16_t* const at = pixels_at(out, pair, group);
                Inks ink = varies ? load_inks(at) : first;
                store_inks({SaturatedAdd(ink.red, times(change.red, share)),
                            SaturatedAdd(ink.green, times(change.green, share)),
                            SaturatedAdd(ink.blue, times(change.blue, share)),
                            SaturatedAdd(ink.alpha, times(change.alpha, share))},
                           at);
            }
        }
        varies = true;
    }
    return varies ? std::nullopt : std::optional(first_ink);
}

}  // namespace scanfill::HWY_NAMESPACE
