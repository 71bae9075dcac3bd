// Times the seed fill on a canvas: beside the scanline fill of the same shape, and on corridors at two sizes.
#include "core/raster/flood.hpp"

#include <fmt/core.h>

#include <random>

#include "core/protocol/scene_file.hpp"
#include "core/scene/canvas_painter.hpp"
#include "daemon/render/frame_timing.hpp"
#include "tests/support/bitmaps.hpp"

namespace scanfill::bench {
namespace {

constexpr int repeats = 15;
constexpr Size full_size{1920, 1080};
constexpr Color red{255, 0, 0};
constexpr std::uint32_t wall = 0xffffffff;

struct Flooding {
    double ms = 0;
    int pixels = 0;
};

Flooding time_flood(const Bitmap& canvas, int x, int y) {
    const Bitmap paint = solid_bitmap(canvas.width(), canvas.height(), red);
    Bitmap result;
    Flooding flooding{time_frames(repeats, [&] { result = flood(canvas, x, y, 0, false, paint); }).best_ms};
    for (int row = 0; row < result.height(); ++row) {
        for (int column = 0; column < result.width(); ++column) {
            flooding.pixels += result.pixel(column, row) == premultiplied_pixel(red) ? 1 : 0;
        }
    }
    return flooding;
}

// The seed fill starts from the shape's outline, whose drawing is not timed. The shape holds the canvas's centre.
void compare_fills(const char* name, const std::string& shape) {
    const Scene scene = load_scene(shape + " stroke=white stroke-width=2\n" + shape + " fill=red").value();
    const SceneEntry& first = scene.entry(scene.entry(root_slot).first_child);
    const std::array outline{first.node.get()};
    const std::array inside{scene.entry(first.next_sibling).node.get()};
    CanvasPainter painter;
    const Bitmap canvas = painter.paint(Bitmap(full_size.width, full_size.height), outline);
    const Flooding flooding = time_flood(canvas, full_size.width / 2, full_size.height / 2);
    Bitmap result;
    const double scanline_ms = time_frames(repeats, [&] { result = painter.paint(canvas, inside); }).best_ms;
    fmt::print("{:18}{:9}{:12.3f}{:12.3f}\n", name, flooding.pixels, flooding.ms, scanline_ms);
}

// Rings a pixel wide, wall and corridor by turns. Each is cut at its top left, which joins the corridors into one.
Bitmap spiral(Size size) {
    return test::bitmap_from(size.width, size.height, [&](int x, int y) {
        const int ring = std::min({x, y, size.width - 1 - x, size.height - 1 - y});
        const bool cut = x == ring && y == ring + 1;
        return (ring % 2 == 1) != cut ? wall : 0;
    });
}

// Corridors a pixel wide, dug by a random walk that backs out of dead ends.
Bitmap maze(Size size) {
    std::vector<std::vector<bool>> dug(size.height, std::vector<bool>(size.width));
    std::mt19937 random(1);
    std::array<std::pair<int, int>, 4> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    dug[0][0] = true;
    for (std::vector<std::pair<int, int>> trail{{0, 0}}; !trail.empty();) {
        const std::pair<int, int> at = trail.back();
        std::ranges::shuffle(steps, random);
        auto* const step = std::ranges::find_if(steps, [&](std::pair<int, int> by) {
            const int x = at.first + 2 * by.first;
            const int y = at.second + 2 * by.second;
            return x >= 0 && y >= 0 && x < size.width && y < size.height && !dug[y][x];
        });
        if (step == steps.end()) {
            trail.pop_back();
            continue;
        }
        for (const int length : {1, 2}) dug[at.second + length * step->second][at.first + length * step->first] = true;
        trail.emplace_back(at.first + 2 * step->first, at.second + 2 * step->second);
    }
    return test::bitmap_from(size.width, size.height, [&](int x, int y) { return dug[y][x] ? 0 : wall; });
}

void time_corridors(const char* name, Bitmap (*build)(Size)) {
    for (const Size size : {Size{full_size.width / 4, full_size.height / 4}, full_size}) {
        const auto [ms, pixels] = time_flood(build(size), 0, 0);
        fmt::print("{:18}{:9}{:12.3f}{:12.2f}\n", fmt::format("{} {}x{}", name, size.width, size.height), pixels, ms,
                   ms * 1e6 / pixels);
    }
}

}  // namespace
}  // namespace scanfill::bench

int main() {
    using namespace scanfill::bench;
    fmt::print("{:18}{:>9}{:>12}{:>12}\n", "flood", "pixels", "flood ms", "scanline ms");
    compare_fills("small disc", "circle 960 540 40");
    compare_fills("large disc", "circle 960 540 500");
    compare_fills("star", "polygon 960,20 1100,400 1880,540 1100,680 960,1060 820,680 40,540 820,400");
    fmt::print("\n{:18}{:>9}{:>12}{:>12}\n", "corridors", "pixels", "flood ms", "ns a pixel");
    time_corridors("spiral", spiral);
    time_corridors("maze", maze);
}
