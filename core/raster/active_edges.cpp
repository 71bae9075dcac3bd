#include "core/raster/active_edges.hpp"

#include <algorithm>

namespace scanfill {
namespace {

using Crossing = ActiveEdges::Crossing;

// From one scanline to the next few edges change places, which suits an insertion sort. If many do, it gives up.
void sort_by_x(std::vector<Crossing>& crossings) {
    std::ptrdiff_t moves_left = 16 * std::ssize(crossings);
    for (std::size_t i = 1; i < crossings.size(); ++i) {
        if (crossings[i - 1].x <= crossings[i].x) continue;
        const Crossing moving = crossings[i];
        std::size_t place = i;
        for (; place > 0 && crossings[place - 1].x > moving.x; --place, --moves_left)
            crossings[place] = crossings[place - 1];
        crossings[place] = moving;
        if (moves_left < 0) {
            std::ranges::stable_sort(crossings, {}, &Crossing::x);
            return;
        }
    }
}

}  // namespace

void ActiveEdges::reset(std::span<const double> lines) {
    lines_ = lines;
    lines_per_unit_ = static_cast<double>(lines.size() - 1) / (lines.back() - lines.front());
    buckets_.resize(std::max(buckets_.size(), lines.size()));
    active_.clear();
}

// Scanlines are about evenly spaced, so a guess needs little mending.
int ActiveEdges::first_line_from(double y) const {
    const int count = static_cast<int>(lines_.size());
    int line = static_cast<int>(std::clamp<double>((y - lines_.front()) * lines_per_unit_ + 1, 0, count));
    while (line > 0 && lines_[line - 1] >= y) --line;
    while (line < count && lines_[line] < y) ++line;
    return line;
}

void ActiveEdges::add(Point top, Point bottom, int edge) {
    const int first_line = first_line_from(top.y);
    const int end_line = first_line_from(bottom.y);
    if (first_line == end_line) return;
    const double slope = (bottom.x - top.x) / (bottom.y - top.y);
    buckets_[first_line].push_back({top.x + (lines_[first_line] - top.y) * slope, slope, end_line, edge});
}

std::span<const Crossing> ActiveEdges::advance_to(int line) {
    const double step = line > 0 ? lines_[line] - lines_[line - 1] : 0;
    std::size_t kept = 0;
    for (const Crossing crossing : active_) {
        active_[kept] = {crossing.x + crossing.slope * step, crossing.slope, crossing.end_line, crossing.edge};
        kept += crossing.end_line > line ? 1 : 0;
    }
    active_.resize(kept);
    sort_by_x(active_);

    // The bucket is merged in from the right.
    std::vector<Crossing>& bucket = buckets_[line];
    sort_by_x(bucket);
    active_.resize(kept + bucket.size());
    for (; !bucket.empty(); bucket.pop_back()) {
        for (; kept > 0 && active_[kept - 1].x > bucket.back().x; --kept)
            active_[kept - 1 + bucket.size()] = active_[kept - 1];
        active_[kept - 1 + bucket.size()] = bucket.back();
    }
    return active_;
}

}  // namespace scanfill
