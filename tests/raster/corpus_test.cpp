#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/random.hpp"

namespace scanfill::test {

TEST_CASE("real polygons have their stated areas") {
    const char* const corpus = std::getenv("SCANFILL_CORPUS");
    if (corpus == nullptr) {
        WARN("skipped: SCANFILL_CORPUS is not set");
        return;
    }
    int checked = 0;
    for (const auto& file : std::filesystem::directory_iterator(std::filesystem::path(corpus) / "polygons")) {
        const auto polygons = nlohmann::json::parse(std::ifstream(file.path()))["polygons"];
        for (const auto& polygon : polygons) {
            std::vector<Ring> rings;
            Box bounds;
            for (const auto& points : polygon["rings"]) {
                Ring& ring = rings.emplace_back();
                for (const auto& point : points) bounds.add(ring.emplace_back(Point{point[0], point[1]}));
            }
            const PixelBox under = pixels_under(bounds.grown(1), {1920, 1080});
            const Picture picture =
                render("polygon " + points_text(rings) + "rule=evenodd", {under.right, under.bottom});
            const double area = polygon["area"];
            CAPTURE(file.path(), polygon["name"]);
            CHECK(picture.area() == Approx(area).margin(std::max(area / 1000, 1.0)));
            ++checked;
        }
    }
    CHECK(checked > 100);
}

}  // namespace scanfill::test
