#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/color/color.hpp"
#include "core/color/color_lanes.hpp"

namespace scanfill {

// The colours that an index can stand for. It never changes, so any number of threads may read it.
class Palette {
public:
    static constexpr int capacity = 256;

    // From 1 to `capacity` colours; alpha plays no part. Takes a millisecond, or several for a ramp.
    explicit Palette(std::vector<Color> colors);

    std::span<const Color> colors() const { return colors_; }

    // The entry at the least Euclidean distance in sRGB values; of several, the first.
    std::uint8_t nearest(Color color) const {
        const Shortlist list = shortlists_[cell_of(color.red, color.green, color.blue)];
        return nearest_in({&candidates_[list.first], list.size}, lanes_of(color));
    }

private:
    static constexpr int cell_side = 8;
    static constexpr int cells_across = 256 / cell_side;

    // The part of `candidates_` with every entry that is nearest to some colour in a cell.
    struct Shortlist {
        std::uint32_t first : 24;
        std::uint32_t size : 8;
    };

    static int cell_of(unsigned red, unsigned green, unsigned blue) {
        return (red / cell_side * cells_across + green / cell_side) * cells_across + blue / cell_side;
    }
    void shortlist_cube(Color corner, int side, std::span<const std::uint8_t> entries);

    std::vector<Color> colors_;
    std::vector<Lanes> lanes_;  // of `colors_`
    std::vector<Shortlist> shortlists_;
    std::vector<Candidates> candidates_;
};

}  // namespace scanfill
