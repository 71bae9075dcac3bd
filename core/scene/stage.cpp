#include "core/scene/stage.hpp"

#include "core/raster/band.hpp"
#include "core/scene/placement.hpp"

namespace scanfill {

Stage::Stage(const Viewport& viewport)
    : viewport_(viewport), damage_(viewport.size), cast_(viewport.size, viewport.name) {}

const Damage& Stage::show(Scene snapshot) {
    damage_.clear();
    const Transform from_desk = Transform::translation(-viewport_.corner);
    if (const Paint paint = snapshot.entry(root_slot).node->get(attr::background); paint != background_paint_) {
        background_paint_ = paint;
        background_ = figure_of({{.box = viewport_.desk.box()}, paint}, from_desk, 1, viewport_.size);
        damage_ = Damage::whole(viewport_.size);
    }
    cast_.update(snapshot, scene_, from_desk * view_transform(snapshot, viewport_.desk), damage_);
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
