#include "core/raster/face_table.hpp"

#include <algorithm>
#include <numeric>

#include "core/raster/tiles.hpp"

namespace scanfill {

FaceTable::FaceTable(const Faces& source, const Transform& to_screen, Size screen, Arena& arena)
    : faces(&source), from_screen(to_screen.inverse().value_or(Transform{})) {
    const int bands = tiles_for(screen.height);
    auto* const placed = arena.take<Point>(source.points.size());
    auto* const band_of = arena.take<std::int16_t>(source.points.size());
    for (std::size_t i = 0; i < source.points.size(); ++i) {
        placed[i] = to_screen(source.points[i]);
        band_of[i] = static_cast<std::int16_t>(
            tile_of(static_cast<int>(std::clamp<double>(placed[i].y, -1, bands * tile_size))));
    }
    const auto for_each_entry = [&](const auto& visit) {
        for (std::uint32_t edge = 0; edge < source.edges.size(); ++edge) {
            const auto [top, bottom] = std::minmax(band_of[source.edges[edge].from], band_of[source.edges[edge].to]);
            for (int band = std::max<int>(top, 0); band <= std::min<int>(bottom, bands - 1); ++band) visit(band, edge);
        }
    };

    // A counting sort: each band's count becomes its end, and falls to its start as the band is filled.
    auto* const cursors = arena.take<std::uint32_t>(bands + 1);
    std::fill_n(cursors, bands + 1, 0);
    for_each_entry([&](int band, std::uint32_t /*edge*/) { ++cursors[band]; });
    std::partial_sum(cursors, cursors + bands + 1, cursors);
    auto* const filed = arena.take<std::uint32_t>(cursors[bands]);
    for_each_entry([&](int band, std::uint32_t edge) { filed[--cursors[band]] = edge; });
    points = placed;
    starts = cursors;
    edges = filed;
}

}  // namespace scanfill
