#include "core/raster/sorted_filler.hpp"

#include <algorithm>

namespace scanfill {
namespace {

constexpr int no_edge = -1;
// Slabs are this thin at most, which bounds the error where two edges cross inside one.
constexpr int slabs_per_row = 16;
// With more edges in a band, slabs are no longer cut at each vertex too: that work grows with the square.
constexpr std::size_t most_edges_cut_exactly = 512;

// The sign of a b - c d, which the rounding of the products cannot change.
double product_difference(double a, double b, double c, double d) {
    const double product = c * d;
    return std::fma(a, b, -product) - std::fma(c, d, -product);
}

}  // namespace

void SortedFiller::gather_edges(const EdgeTable& table, int band) {
    edges_.clear();
    for (const EdgeTable::Run run : table.runs) {
        if (!run.reaches(band)) continue;
        for (std::uint32_t i = run.first; i < run.first + run.count; ++i) {
            Edge edge{.direction = 1, .top = table.point(i), .bottom = table.point(i + 1)};
            if (edge.top.y > edge.bottom.y) {
                std::swap(edge.top, edge.bottom);
                edge.direction = -1;
            }
            if (edge.bottom.y > band * tile_size && edge.top.y < (band + 1) * tile_size) edges_.push_back(edge);
        }
    }
}

// An edge crosses the scanlines from its top up to, but not at, its bottom. So a vertex that the outline passes through
// counts once, a peak twice or not at all, and a horizontal edge never.
void SortedFiller::bucket_edges() {
    const auto first_line_from = [&](double y) {
        return static_cast<int>(std::ranges::lower_bound(lines_, y) - lines_.begin());
    };
    buckets_.assign(lines_.size(), no_edge);
    for (Edge& edge : edges_) {
        const int first_line = first_line_from(edge.top.y);
        edge.end_line = first_line_from(edge.bottom.y);
        if (first_line == edge.end_line) continue;
        edge.slope = (edge.bottom.x - edge.top.x) / (edge.bottom.y - edge.top.y);
        edge.x = edge.top.x + (lines_[first_line] - edge.top.y) * edge.slope;
        edge.next_in_bucket = std::exchange(buckets_[first_line], static_cast<int>(&edge - edges_.data()));
    }
}

// From one scanline to the next few edges change places, which suits an insertion sort.
void SortedFiller::sort_active() {
    auto moves_left = static_cast<std::ptrdiff_t>(8 * active_.size());
    for (std::size_t i = 1; i < active_.size(); ++i) {
        Edge* const edge = active_[i];
        std::size_t place = i;
        for (; place > 0 && active_[place - 1]->x > edge->x; --place, --moves_left) active_[place] = active_[place - 1];
        active_[place] = edge;
        if (moves_left < 0) {
            std::ranges::stable_sort(active_, {}, &Edge::x);
            return;
        }
    }
}

// Calls `crossing(line, edge, side)` where a scanline enters the shape (side 1) or leaves it (-1).
template <class Crossing>
void SortedFiller::scan(FillRule rule, const Crossing& crossing) {
    bucket_edges();
    active_.clear();
    for (int line = 0; line < std::ssize(lines_); ++line) {
        std::erase_if(active_, [&](const Edge* edge) { return edge->end_line == line; });
        for (Edge* edge : active_) edge->x += edge->slope * (lines_[line] - lines_[line - 1]);
        for (int i = buckets_[line]; i != no_edge; i = edges_[i].next_in_bucket) active_.push_back(&edges_[i]);
        sort_active();

        int winding = 0;
        for (const Edge* edge : active_) {
            const bool was_inside = is_inside(winding, rule);
            winding += edge->direction;
            if (is_inside(winding, rule) != was_inside) crossing(line, *edge, was_inside ? -1 : 1);
        }
    }
}

// The first pixel whose centre is on the edge or right of it.
int SortedFiller::first_centre_from(const Edge& edge, double y, int screen_width) {
    const double x = std::clamp<double>(edge.x, 0, screen_width);
    const int pixel = static_cast<int>(x);
    const double centre = pixel + 0.5;
    if (std::abs(x - centre) > 1e-4) return x < centre ? pixel : pixel + 1;
    // Stepping x rounds, so a close call goes back to the edge's ends.
    const Point along = edge.bottom - edge.top;
    return product_difference(centre - edge.top.x, along.y, y - edge.top.y, along.x) >= 0 ? pixel : pixel + 1;
}

void SortedFiller::fill_centres(const EdgeTable& table, FillRule rule, int band, int screen_width, Coverage& coverage) {
    gather_edges(table, band);
    lines_.resize(tile_size);
    for (int row = 0; row < tile_size; ++row) lines_[row] = band * tile_size + row + 0.5;
    scan(rule, [&](int row, const Edge& edge, int side) {
        coverage.step(first_centre_from(edge, lines_[row], screen_width), row, side * Coverage::whole_pixel);
    });
}

// Within a slab the same edges bound the shape, so one scanline through its middle finds them.
void SortedFiller::cut_into_slabs(int band) {
    const double top = band * tile_size;
    cuts_.clear();
    for (int i = 0; i <= tile_size * slabs_per_row; ++i) cuts_.push_back(top + static_cast<double>(i) / slabs_per_row);
    if (edges_.size() <= most_edges_cut_exactly) {
        for (const Edge& edge : edges_) {
            if (edge.top.y > top) cuts_.push_back(edge.top.y);
            if (edge.bottom.y < top + tile_size) cuts_.push_back(edge.bottom.y);
        }
        std::ranges::sort(cuts_);
        cuts_.erase(std::unique(cuts_.begin(), cuts_.end()), cuts_.end());
    }
    lines_.resize(cuts_.size() - 1);
    for (std::size_t i = 0; i < lines_.size(); ++i) lines_[i] = (cuts_[i] + cuts_[i + 1]) / 2;
}

EdgeTable SortedFiller::boundary(const EdgeTable& table, FillRule rule, int band, Arena& arena) {
    gather_edges(table, band);
    cut_into_slabs(band);
    boundaries_.assign(1, {});
    latest_boundary_.assign(edges_.size(), 0);
    scan(rule, [&](int line, const Edge& edge, int side) {
        const auto index = static_cast<int>(&edge - edges_.data());
        Boundary& latest = boundaries_[latest_boundary_[index]];
        if (latest.side == side && latest.end_line == line) {
            ++latest.end_line;
        } else {
            latest_boundary_[index] = static_cast<int>(boundaries_.size());
            boundaries_.push_back({index, side, line, line + 1});
        }
    });

    const std::size_t count = boundaries_.size() - 1;
    auto* const runs = arena.take<EdgeTable::Run>(count);
    auto* const x = arena.take<float>(4 * count + EdgeTable::padding);
    float* const y = x + 2 * count;
    const auto only_band = static_cast<std::uint32_t>(band);
    for (std::uint32_t i = 0; i < count; ++i) {
        const Boundary& piece = boundaries_[i + 1];
        const Edge& edge = edges_[piece.edge];
        const auto place = [&](std::uint32_t index, double at) {
            const double part = std::clamp((at - edge.top.y) / (edge.bottom.y - edge.top.y), 0.0, 1.0);
            x[index] = static_cast<float>(lerp(edge.top, edge.bottom, part).x);
            y[index] = static_cast<float>(at);
        };
        // A piece that reaches the band's border keeps the edge's own end, and so gives the very same pixels.
        const bool from_top = piece.first_line == 0;
        const bool to_bottom = piece.end_line == std::ssize(lines_);
        const std::uint32_t upper = piece.side > 0 ? 2 * i : 2 * i + 1;
        place(upper, from_top ? std::min(edge.top.y, cuts_.front()) : cuts_[piece.first_line]);
        place(upper ^ 1U, to_bottom ? std::max(edge.bottom.y, cuts_.back()) : cuts_[piece.end_line]);
        runs[i] = {2 * i, 1, only_band, only_band};
    }
    return {{runs, count}, x, y};
}

}  // namespace scanfill
