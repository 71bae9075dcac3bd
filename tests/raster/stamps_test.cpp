#include "core/geometry/path_data.hpp"
#include "core/raster/band.hpp"
#include "core/raster/crew.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/picture.hpp"
#include "tests/support/random.hpp"

namespace scanfill::test {
namespace {

Picture draw_region(Region region, const Transform& transform, Size size) {
    const Figure figure(std::move(region), transform, size, Ink::from({255, 255, 255}));
    Picture picture(size);
    Crew(1).draw(Damage::whole(size), [&](Band& band) {
        if (band.index() >= tile_of(figure.box().top) && band.index() < tiles_for(figure.box().bottom))
            band.fill(figure);
        band.store({}, picture.surface());
    });
    return picture;
}

}  // namespace

TEST_CASE("stamps drawn from masks look like their outlines") {
    const auto letter = std::make_shared<const Shape>(*parse_path_data("M0 3L7-17 13.3 3Z M4 .5H9L7-8Z", 100));
    const Transform transform = GENERATE(Transform{}, Transform::scaling(2, 1), Transform::rotation(90));
    Random random(11);
    auto stamps = std::make_shared<Stamps>();
    // On the grid of the masks' places, and over every border.
    for (int x = -120; x < 130; x += 18) {
        for (int y = -120; y < 130; y += 25)
            stamps->add(letter, {x + random.integer(0, 8) / 4.0, y + random.integer(0, 8) / 4.0});
    }
    const Size size{100, 70};
    const Picture masked = draw_region({.stamps = stamps}, transform, size);
    const Picture outlined =
        draw_region({.shape = std::make_shared<Shape>(stamps->joined(stamps->bounds()))}, transform, size);
    CHECK(masked.area() > 1000);
    CHECK(largest_difference(masked, outlined) <= 1);
}

}  // namespace scanfill::test
