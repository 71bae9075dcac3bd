#include "core/raster/damage.hpp"

#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/random.hpp"

namespace scanfill::test {

TEST_CASE("the boxes of a damage hold each damaged tile once") {
    Random random(7);
    const Size screen{2100, 200};
    for (int round = 0; round < 50; ++round) {
        Damage damage(screen);
        std::multiset<std::pair<int, int>> expected;
        for (int i = random.integer(0, 6); i > 0; --i) {
            const int left = random.integer(0, screen.width - 1);
            const int top = random.integer(0, screen.height - 1);
            const PixelBox box{left, top, left + random.integer(1, 1500), top + random.integer(1, 60)};
            damage.add(box);
            for (int y = top / 16; y * 16 < std::min(box.bottom, screen.height); ++y) {
                for (int x = left / 16; x * 16 < std::min(box.right, screen.width); ++x) {
                    if (!expected.contains({x, y})) expected.emplace(x, y);
                }
            }
        }
        std::multiset<std::pair<int, int>> found;
        for (const PixelBox box : damage.boxes()) {
            for (int y = box.top; y < box.bottom; y += 16) {
                for (int x = box.left; x < box.right; x += 16) found.emplace(x / 16, y / 16);
            }
        }
        CHECK((found == expected));
    }
    CHECK(Damage::whole(screen).boxes().size() == 1);
    CHECK(Damage::whole(screen).pixel_count() == 2100 * 200);
}

}  // namespace scanfill::test
