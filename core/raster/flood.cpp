// The span seed fill. A span is taken whole, and waits on a stack until the columns on both sides of it have been
// searched for more. A pixel is taken once, and searched a few times at most, so the work is linear. The region is
// painted only at the end, so the new colour has no say in where the fill goes.
#include "core/raster/flood.hpp"

#include <algorithm>
#include <vector>

#include "core/raster/flood_region.hpp"

namespace scanfill {

Bitmap flood(const Bitmap& canvas, int x, int y, double tolerance, bool diagonals, const Bitmap& paint) {
    if (x < 0 || y < 0 || x >= canvas.width() || y >= canvas.height()) return canvas;
    FloodRegion region(canvas, canvas.pixel(x, y), static_cast<int>(std::clamp(tolerance, 0.0, 255.0)));
    const int overhang = diagonals ? 1 : 0;

    std::vector<ColumnSpan> stack{region.take_run(x, y)};
    while (!stack.empty()) {
        const ColumnSpan span = stack.back();
        stack.pop_back();
        for (const int column : {span.x - 1, span.x + 1}) {
            if (column < 0 || column >= canvas.width()) continue;
            ColumnSpan beside{column, std::max(span.top - overhang, 0),
                              std::min(span.bottom + overhang, canvas.height())};
            for (int found = region.first_open(beside); found < beside.bottom; found = region.first_open(beside)) {
                stack.push_back(region.take_run(column, found));
                beside.top = stack.back().bottom;
            }
        }
    }
    return region.painted(paint);
}

}  // namespace scanfill
