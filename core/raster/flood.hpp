#pragma once

#include "core/color/bitmap.hpp"

namespace scanfill {

// Seed fill. The region is every pixel that can be reached from (x, y) over pixels like that one: no premultiplied
// channel, alpha included, differs from the seed's by more than `tolerance` levels of 255. A step goes to one of four
// neighbours, or of eight with `diagonals`. A seed off the canvas has no region.
//
// The result has the pixels of `paint`, which is as large as the canvas, in place of the region's, and shares all other
// tiles with the canvas. Time is linear in the tiles that the region touches. Thread-safe.
Bitmap flood(const Bitmap& canvas, int x, int y, double tolerance, bool diagonals, const Bitmap& paint);

}  // namespace scanfill
