#pragma once

#include "core/color/surface.hpp"
#include "core/raster/crew.hpp"
#include "core/scene/cast.hpp"
#include "core/scene/viewport.hpp"

namespace scanfill {

// A scene on one screen, with its view and background. For one thread.
class Stage {
public:
    explicit Stage(const Viewport& viewport);
    explicit Stage(Size screen) : Stage(Viewport{.size = screen}) {}

    Size size() const { return viewport_.size; }

    // Takes the next state of the scene, and returns where it looks different: everywhere, the first time. The result
    // lasts until the next call.
    const Damage& show(Scene snapshot);

    // Draws the damaged tiles from the shapes' points. Each of their pixels is written once, and none is read.
    // The damage is upright, however the surface is turned.
    void draw(const Damage& damage, const Surface& surface, Crew& crew) const;

private:
    Viewport viewport_;
    Scene scene_;
    Damage damage_;
    Cast cast_;
    std::optional<Paint> background_paint_;
    Figure background_;
};

}  // namespace scanfill
