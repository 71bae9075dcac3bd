#pragma once

#include "tests/bench/painter.hpp"

namespace scanfill::bench {

// Cairo and Pango, made ready to draw a scene file's `text` and `image` lines over a plain background. Texts are laid
// out and pictures decoded here, not in a frame. Each picture is a PNG beside the file, of the size that it is shown
// at. Throws std::invalid_argument for any other line.
std::vector<Mode> cairo_sign_modes(const std::string& scene_file, const Surface& target);

}  // namespace scanfill::bench
