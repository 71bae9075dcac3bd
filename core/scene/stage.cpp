#include "core/scene/stage.hpp"

#include <ranges>

#include "core/raster/band.hpp"
#include "core/scene/figures.hpp"

namespace scanfill {

Stage::Stage(Size screen) : screen_(screen), damage_(screen) {}

const Damage& Stage::show(Scene snapshot) {
    const std::vector<Slot> changed = snapshot.changed_slots(scene_);
    damage_.clear();
    if (!std::exchange(shown_, true) || snapshot.entry(root_slot).node != scene_.entry(root_slot).node)
        damage_ = Damage::whole(screen_);
    scene_ = std::move(snapshot);

    const std::size_t slots = std::max<std::size_t>(figures_.size(), scene_.slot_count());
    figures_.resize(slots);
    orders_.resize(slots);
    index_moves_left_ = 256 * static_cast<std::int64_t>(scene_.node_count());
    for (const Slot slot : changed) restage(slot);
    if (index_moves_left_ < 0) rebuild_index();
    figures_.resize(scene_.slot_count());
    return damage_;
}

void Stage::restage(Slot slot) {
    const SceneEntry& entry = scene_.entry(slot);
    Figure figure = entry.node ? figure_of(*entry.node, screen_) : Figure();
    const Order order{entry.node ? entry.node->get(attr::z) : 0, entry.arrival};
    const TileBox before = TileBox::under(figures_[slot].box());
    const TileBox after = TileBox::under(figure.box());
    damage_.add(figures_[slot].box());
    damage_.add(figure.box());

    const bool reindex = index_moves_left_ >= 0 && (before != after || order != orders_[slot]);
    if (reindex) index_moves_left_ -= index_.erase(slot, before, behind());
    figures_[slot] = std::move(figure);
    orders_[slot] = order;
    if (reindex) index_moves_left_ -= index_.insert(slot, after, behind());
}

void Stage::rebuild_index() {
    std::vector<Slot> slots;
    for (Slot slot = scene_.entry(root_slot).first_child; slot != no_slot; slot = scene_.entry(slot).next_sibling) {
        slots.push_back(slot);
    }
    if (!std::ranges::is_sorted(slots, behind())) std::ranges::sort(slots, behind());
    index_.clear();
    for (const Slot slot : slots) index_.insert(slot, TileBox::under(figures_[slot].box()), behind());
}

void Stage::draw(const Damage& damage, const Surface& surface, Crew& crew) const {
    const Ink background = Ink::from(scene_.background());
    const bool visible = scene_.entry(root_slot).node->get(attr::visible);
    crew.draw(damage, [&](Band& band) {
        for (const BandIndex::Entry entry : index_.band(band.index()) | std::views::reverse) {
            if (!visible) break;
            if (!band.is_open(entry.first_tile, entry.end_tile)) continue;
            band.fill(figures_[entry.slot]);
            if (band.is_done()) break;
        }
        band.store(background, surface);
    });
}

}  // namespace scanfill
