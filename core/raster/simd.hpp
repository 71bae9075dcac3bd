#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

namespace scanfill {

// The instruction set in use: scalar, sse4, avx2, avx512 or neon.
std::string_view simd_name();

// Those that this CPU can run, best first.
std::vector<std::string_view> usable_simd_names();

// Uses no better instruction set than the named one; an empty name lifts the cap. Not while a frame is being drawn.
tl::expected<void, std::string> cap_simd(std::string_view name);

}  // namespace scanfill
