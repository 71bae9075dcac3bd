#pragma once

namespace scanfill {

// How many colours a saved picture may have.
struct ColorLimit {
    int colors = 0;  // from 2 to 256, or 0 for any number
    bool dither = false;
};

}  // namespace scanfill
