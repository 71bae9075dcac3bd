#include "core/raster/flood.hpp"

#include <cstdlib>
#include <queue>

#include "tests/support/bitmaps.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace scanfill {
namespace {

using test::bitmap_from;

constexpr std::uint32_t wall_pixel = 0xffffffff;
constexpr Color flood_red{255, 0, 0};

Bitmap flood_breadth_first(const Bitmap& canvas, int x, int y, int tolerance, bool diagonals, const Bitmap& paint) {
    const std::uint32_t seed = canvas.pixel(x, y);
    std::vector<std::vector<bool>> reached(canvas.height(), std::vector<bool>(canvas.width()));
    std::queue<std::pair<int, int>> queue;
    const auto visit = [&](int column, int row) {
        if (column < 0 || row < 0 || column >= canvas.width() || row >= canvas.height() || reached[row][column]) return;
        for (const int shift : {0, 8, 16, 24}) {
            const int level = static_cast<std::uint8_t>(canvas.pixel(column, row) >> shift);
            if (std::abs(level - static_cast<std::uint8_t>(seed >> shift)) > tolerance) return;
        }
        reached[row][column] = true;
        queue.emplace(column, row);
    };
    for (visit(x, y); !queue.empty(); queue.pop()) {
        for (const int dx : {-1, 0, 1}) {
            for (const int dy : {-1, 0, 1}) {
                if (diagonals || dx * dy == 0) visit(queue.front().first + dx, queue.front().second + dy);
            }
        }
    }
    return bitmap_from(canvas.width(), canvas.height(),
                       [&](int column, int row) { return (reached[row][column] ? paint : canvas).pixel(column, row); });
}

}  // namespace

TEST_CASE("a flood reaches the pixels that a breadth-first search does") {
    for (unsigned seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        test::Random random(seed);
        const int width = random.integer(1, 70);
        const int height = random.integer(1, 70);
        const double walls = random.chance(0.3) ? 0.003 : random.real(0, 0.65);
        const Bitmap canvas = bitmap_from(width, height, [&](int, int) {
            return random.chance(walls) ? 0x80404040U + (random.integer(0, 5) << 8 * random.integer(0, 3))
                                        : 0x80404040U;
        });
        const Bitmap paint = bitmap_from(width, height, [](int x, int y) { return 0xff000000U | x << 8 | y; });
        const int x = random.integer(0, width - 1);
        const int y = random.integer(0, height - 1);
        const int tolerance = random.integer(0, 2);
        const bool diagonals = random.chance(0.5);
        REQUIRE(flood(canvas, x, y, tolerance, diagonals, paint) ==
                flood_breadth_first(canvas, x, y, tolerance, diagonals, paint));
    }
}

TEST_CASE("a flood fills a whole screen of the longest corridors and the shortest spans") {
    using IsWall = bool (*)(int, int);
    const IsWall checkerboard = [](int x, int y) { return (x + y) % 2 == 1; };
    const IsWall comb = [](int x, int y) { return y % 2 == 1 && x > 0; };
    const IsWall serpent = [](int x, int y) { return y % 2 == 1 && x != (y % 4 == 1 ? 1919 : 0); };
    for (const IsWall is_wall : {checkerboard, comb, serpent}) {
        const auto maze = [&](std::uint32_t floor) {
            return bitmap_from(1920, 1080, [&](int x, int y) { return is_wall(x, y) ? wall_pixel : floor; });
        };
        CHECK(flood(maze(0), 0, 0, 0, is_wall == checkerboard, solid_bitmap(1920, 1080, flood_red)) ==
              maze(0xffff0000));
    }
}

TEST_CASE("a flood ends when the new colour is the old one, and needs a seed on the canvas") {
    const Bitmap red = solid_bitmap(100, 50, flood_red);
    CHECK(flood(red, 5, 5, 255, true, red) == red);
    CHECK(flood(Bitmap(100, 50), 99, 49, 0, false, red) == red);
    CHECK(flood(red, 0, 0, 0, false, Bitmap(100, 50)) == Bitmap(100, 50));
    for (const auto& [x, y] : {std::pair{-1, 0}, {0, -1}, {100, 0}, {0, 50}}) {
        CHECK(flood(red, x, y, 0, false, Bitmap(100, 50)) == red);
    }
}

TEST_CASE("a flood shares the tiles that it leaves alone") {
    const Bitmap canvas = bitmap_from(64, 64, [](int x, int y) { return x < 16 && y < 16 ? 0 : wall_pixel; });
    const Bitmap flooded = flood(canvas, 3, 3, 0, true, solid_bitmap(64, 64, flood_red));
    CHECK(flooded.pixel(15, 15) == 0xffff0000);
    CHECK(flooded.row(0)[1] == canvas.row(0)[1]);
    CHECK(&flooded.row(2) == &canvas.row(2));
}

}  // namespace scanfill
