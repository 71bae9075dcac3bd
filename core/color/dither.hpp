#pragma once

namespace scanfill {

// Bayer's ordered dither: each of 0 to 255 once in every 16x16 pixels, with close values far apart.
constexpr int dither_threshold(int x, int y) {
    int threshold = 0;
    for (int bit = 0; bit < 4; ++bit) threshold = threshold << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return threshold;
}

}  // namespace scanfill
