#include "core/raster/band.hpp"

namespace scanfill {

Band::Band(Size screen, const Kernels& kernels)
    : screen_(screen), kernels_(kernels), layer_(screen.width), coverage_(screen.width) {
    kernels_.blank(layer_);
}

void Band::end_frame() {
    scratch_.frame.reset();
    constexpr std::size_t most_points_kept = 1 << 16;
    for (Outline* outline : {&scratch_.flat, &scratch_.cut}) {
        if (outline->points.capacity() > most_points_kept) *outline = {};
    }
}

void Band::begin(int index, const TileSet& tiles) {
    index_ = index;
    done_ = false;
    wanted_ = tiles;
    layer_.open = tiles;
}

void Band::wash(Ink ink) {
    flush();
    for (int tile = layer_.open.next(0); tile < max_tiles; tile = layer_.open.next(tile + 1)) layer_.wash(tile, ink);
}

void Band::store(const Surface& surface) {
    flush();
    kernels_.store(layer_, wanted_, index_, surface);
}

bool Band::is_seen(const Figure& figure) const {
    return is_open(tile_of(figure.box().left), tiles_for(figure.box().right));
}

void Band::flush() {
    const std::size_t count = std::exchange(waiting_count_, 0);
    if (count == 0) return;
    for (std::size_t i = 0; i < count; ++i) waiting_[i]->prefetch_points();
    for (std::size_t i = 0; i < count; ++i) {
        if (waiting_[i]->upright_box() == nullptr) waiting_edges_[i] = waiting_[i]->edges(screen_, scratch_);
    }
    for (std::size_t i = 0; i < count; ++i) {
        const Figure& figure = *waiting_[i];
        if (!is_seen(figure)) continue;
        cover(figure, waiting_edges_[i]);
        if (!coverage_.empty()) kernels_.paint(coverage_, figure.style().rule, figure.style().ink, layer_);
    }
    scratch_.batch.reset();
    done_ = !is_open(0, tiles_for(screen_.width));
}

void Band::cover(const Figure& figure, const EdgeTable& edges) {
    const FillStyle& style = figure.style();
    coverage_.begin(figure.box().left);
    if (const Box* box = figure.upright_box()) {
        kernels_.add_box(coverage_, *box, index_);
    } else if (!style.antialias) {
        sorted_filler_.fill_centres(edges, style.rule, index_, screen_.width, coverage_);
    } else if (figure.has_doubled_edges(index_)) {
        const EdgeTable boundary = sorted_filler_.boundary(edges, style.rule, index_, scratch_.batch);
        kernels_.add_edges(coverage_, boundary, index_, layer_.open);
    } else {
        kernels_.add_edges(coverage_, edges, index_, layer_.open);
    }
}

}  // namespace scanfill
