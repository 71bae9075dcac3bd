#include "core/scene/cast.hpp"

#include <ranges>

#include "core/raster/band.hpp"

namespace scanfill {

Cast::Cast(Size screen, std::string output) : screen_(screen), output_(std::move(output)), roles_(1) {}

void Cast::draw_role(Slot slot, Band& band) const {
    const Role& role = roles_[slot];
    if (!role.compound || band.index() < tile_of(role.box.top) || band.index() >= tiles_for(role.box.bottom)) return;
    const Compound& compound = *role.compound;
    const bool layered = compound.clip || compound.opacity != full_fraction || compound.seamless;
    if (layered) band.begin_layer(tile_of(role.box.left), tiles_for(role.box.right), compound.seamless);
    for (const BandIndex::Entry entry : compound.children.band(band.index()) | std::views::reverse) {
        if (!band.is_open(entry.first_tile, entry.end_tile)) continue;
        entry.compound != 0 ? draw_role(entry.slot, band) : band.fill(figures_[entry.slot]);
        if (band.is_done()) break;
    }
    if (compound.window) band.begin_layer(tile_of(role.box.left), tiles_for(role.box.right), false);
    for (const Figure& figure : compound.figures | std::views::reverse) {
        const PixelBox box = figure.box();
        if (!box.empty() && band.index() >= tile_of(box.top) && band.index() < tiles_for(box.bottom)) band.fill(figure);
    }
    if (compound.window) band.end_layer(full_fraction, compound.window.get());
    if (layered) band.end_layer(compound.opacity, compound.clip.get());
}

}  // namespace scanfill
