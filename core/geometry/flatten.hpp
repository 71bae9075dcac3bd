#pragma once

#include "core/geometry/outline.hpp"
#include "core/geometry/path.hpp"

namespace scanfill {

// How far a chord may stray from its curve, in pixels on the screen.
inline constexpr double flatness = 0.05;

// Both in the coordinates of the path.
struct Detail {
    double tolerance = flatness;
    Box view;  // curves outside it are cut short, so that a huge one costs only what is seen of it
};

// Replaces `outline` with the path's curves as chords.
void flatten(const Path& path, const Detail& detail, Outline& outline);

}  // namespace scanfill
