#pragma once

#include <cstdint>
#include <vector>

#include "core/color/histogram.hpp"

namespace scanfill {

// Moves from 2 to 256 palette entries so that they stand for the histogram with less squared error.
// `owners` has the entry that each bin starts with.
std::vector<Lanes> refined(const Histogram& histogram, std::vector<Lanes> entries, std::vector<std::uint8_t> owners);

}  // namespace scanfill
