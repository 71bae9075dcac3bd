#include "core/scene/stage.hpp"

#include "core/raster/band.hpp"
#include "core/scene/placement.hpp"

namespace scanfill {

Stage::Stage(Size screen) : screen_(screen), damage_(screen), cast_(screen) {}

const Damage& Stage::show(Scene snapshot) {
    damage_.clear();
    if (const Paint paint = snapshot.entry(root_slot).node->get(attr::background); paint != background_paint_) {
        background_paint_ = paint;
        background_ = figure_of({{.box = screen_.box()}, paint}, {}, 1, screen_);
        damage_ = Damage::whole(screen_);
    }
    cast_.update(snapshot, scene_, view_transform(snapshot, screen_), damage_);
    scene_ = std::move(snapshot);
    return damage_;
}

void Stage::draw(const Damage& damage, const Surface& surface, Crew& crew) const {
    crew.draw(damage, [&](Band& band) {
        cast_.draw(band);
        const bool plain = background_.shader() == nullptr;
        if (!plain) band.fill(background_);
        band.store(plain ? background_.ink() : Ink{}, surface);
    });
}

}  // namespace scanfill
