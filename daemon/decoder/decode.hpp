#pragma once

#include <string_view>
#include <vector>
#include <vips/vips8>

#include "daemon/decoder/messages.hpp"

namespace scanfill {

struct Thumbnail {
    Size own_size;
    Size size;                // of what is to be sent, which is the middle rows of each frame
    vips::VImage strip;       // RGBA in memory, the frames one below the other
    std::vector<int> delays;  // of each frame, in milliseconds
    int plays = 0;
};

// Once, before all else.
void start_vips();

// The bytes must outlive the result. An error's message is to follow the src.
Result<Thumbnail> decode_picture(std::string_view bytes, const DecodeRequest& request);

}  // namespace scanfill
