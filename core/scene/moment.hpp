#pragma once

#include <chrono>

namespace scanfill {

using Seconds = std::chrono::duration<double>;
using WallTime = std::chrono::system_clock::time_point;

// The time, which core is always told and never asks for.
struct Moment {
    Seconds elapsed{};  // from any start; it never jumps
    WallTime wall;      // may jump either way
};

}  // namespace scanfill
