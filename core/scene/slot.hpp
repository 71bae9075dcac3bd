#pragma once

#include <cstdint>
#include <limits>

namespace scanfill {

// Where a scene keeps a node for as long as it exists. Slots are small numbers, and freed ones are used again.
using Slot = std::uint32_t;

inline constexpr Slot root_slot = 0;
inline constexpr Slot no_slot = std::numeric_limits<Slot>::max();

}  // namespace scanfill
