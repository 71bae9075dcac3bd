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

void Band::store(Ink background, const Surface& surface) {
    flush();
    kernels_.store(layer_, wanted_, background, index_, surface);
}

void Band::flush() {
    while (ready_.count + arriving_.count > 0) advance();
}

void Band::advance() {
    std::size_t count = 0;
    for (const Figure* figure : std::span(ready_.figures).first(ready_.count)) {
        if (!is_seen(*figure)) continue;
        if (figure->upright_box() == nullptr) figure->find_edges(screen_, scratch_, ready_edges_[count]);
        ready_.figures[count++] = figure;
    }
    for (std::size_t i = 0; i < count; ++i) {
        const Figure& figure = *ready_.figures[i];
        cover(figure, ready_edges_[i]);
        if (!coverage_.empty()) kernels_.paint(coverage_, figure.style().rule, figure.style().ink, layer_);
    }
    scratch_.batch.reset();
    done_ = !is_open(0, tiles_for(screen_.width));
    ready_ = std::exchange(arriving_, {});
    for (std::size_t i = 0; i < ready_.count; ++i) ready_.figures[i]->prefetch_points();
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
