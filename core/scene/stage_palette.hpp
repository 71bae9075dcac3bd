#pragma once

#include <memory>

#include "core/raster/screen_palette.hpp"
#include "core/scene/stage.hpp"

namespace scanfill {

// A palette for what the stage shows. A new one changes every pixel, so it is `present`, which may be null, unless
// that is clearly worse. Costs a full frame and its quantizing.
std::shared_ptr<const ScreenPalette> palette_for(const Stage& stage, Crew& crew,
                                                 std::shared_ptr<const ScreenPalette> present);

}  // namespace scanfill
