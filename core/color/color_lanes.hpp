// The search for a nearest colour, in the four lanes that every supported CPU has.
#pragma once

#include <cstdint>
#include <span>

#include "core/color/color.hpp"

namespace scanfill {

using Lanes = float __attribute__((vector_size(16)));
using WholeLanes = std::int32_t __attribute__((vector_size(16)));

// Red, green, blue and 0.
inline Lanes lanes_of(Color color) {
    return __builtin_convertvector((WholeLanes{color.red, color.green, color.blue, 0}), Lanes);
}

inline float dot_rgb(Lanes a, Lanes b) {
    const Lanes product = a * b;
    return product[0] + product[1] + product[2];
}

// Eight palette entries. Of |entry - color|^2 they keep the terms that depend on the entry, which floats hold exactly
// for whole values.
class Candidates {
public:
    static constexpr int size = 8;

    // Takes `size` indices into `entries`.
    Candidates(const std::uint8_t* indices, std::span<const Lanes> entries)
        : halves_{Four(indices, entries), Four(indices + 4, entries)} {}

    // Ranks sort by distance, and have the index in their low byte.
    WholeLanes ranks(Lanes color) const { return least(halves_[0].ranks(color), halves_[1].ranks(color)); }

    static WholeLanes least(WholeLanes a, WholeLanes b) { return a < b ? a : b; }

private:
    static constexpr float scale = 4096;  // room for the index and four bits of fraction

    struct Four {
        Lanes red, green, blue, square;
        WholeLanes index;

        Four(const std::uint8_t* at, std::span<const Lanes> entries) : index{at[0], at[1], at[2], at[3]} {
            const auto across = [&](int channel) {
                return Lanes{entries[at[0]][channel], entries[at[1]][channel], entries[at[2]][channel],
                             entries[at[3]][channel]};
            };
            red = across(0) * (-2 * scale);
            green = across(1) * (-2 * scale);
            blue = across(2) * (-2 * scale);
            square = (red * red + green * green + blue * blue) / (4 * scale);
        }

        WholeLanes ranks(Lanes color) const {
            const Lanes distance = (red * color[0] + green * color[1]) + (blue * color[2] + square);
            return (__builtin_convertvector(distance, WholeLanes) & ~255) | index;
        }
    };

    Four halves_[2];
};

// `list` is not empty.
inline std::uint8_t nearest_in(std::span<const Candidates> list, Lanes color) {
    WholeLanes best = list[0].ranks(color);
    for (const Candidates& more : list.subspan(1)) best = Candidates::least(best, more.ranks(color));
    best = Candidates::least(best, __builtin_shufflevector(best, best, 2, 3, 0, 1));
    best = Candidates::least(best, __builtin_shufflevector(best, best, 1, 0, 3, 2));
    return static_cast<std::uint8_t>(best[0]);
}

}  // namespace scanfill
