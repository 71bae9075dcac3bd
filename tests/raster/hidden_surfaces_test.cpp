#include "core/raster/band.hpp"
#include "core/raster/crew.hpp"
#include "tests/raster/reference.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/picture.hpp"

namespace scanfill::test {
namespace {

constexpr Size faces_screen{90, 70};

struct Model {
    std::vector<Ring> rings;
    Faces faces;

    void add(const Ring& ring, DepthPlane plane, std::uint32_t pixel) {
        rings.push_back(ring);
        faces.add({ring, {{static_cast<std::uint32_t>(ring.size())}}}, {plane, pixel});
    }

    // By brute force.
    std::uint32_t nearest_at(Point point) const {
        const Faces::Face* nearest = nullptr;
        for (std::size_t i = 0; i < rings.size(); ++i) {
            const Faces::Face& face = faces.faces[i];
            if (winding_number({rings[i]}, point) == 0) continue;
            if (nearest == nullptr || face.plane.at(point) >= nearest->plane.at(point)) nearest = &face;
        }
        return nearest != nullptr ? nearest->pixel : 0xff000000U;
    }

    Picture draw(bool antialias, const Transform& transform = {}) const {
        const Figure figure({.antialias = antialias, .faces = std::make_shared<Faces>(faces)}, transform, faces_screen,
                            {.alpha = full_fraction});
        Picture picture(faces_screen);
        Crew(2).draw(Damage::whole(faces_screen), [&](Band& band) {
            band.fill(figure);
            band.store({}, picture.surface());
        });
        return picture;
    }
};

Model random_model(Random& random) {
    Model model;
    for (int i = random.integer(1, 25); i > 0; --i) {
        const Point centre = random.point(faces_screen.box());
        const Point slope = random.chance(0.2) ? Point{} : random.point({-1, -1, 1, 1});
        model.add(random.star(random.integer(3, 9), centre, 5, 45),
                  {slope, random.integer(-2, 2) * 5 - dot(slope, centre)}, 0xff000000U | random.integer(0, 0xffffff));
    }
    return model;
}

}  // namespace

TEST_CASE("faces that pierce each other equal a depth buffer at pixel centres") {
    Random random(21);
    for (int round = 0; round < 60; ++round) {
        const Model model = random_model(random);
        const Transform transform =
            round % 2 == 0 ? Transform{} : Transform::rotation(20) * Transform::scaling(1.5, 0.8);
        const Picture picture = model.draw(false, transform);
        int wrong = 0;
        for (int y = 0; y < faces_screen.height; ++y) {
            for (int x = 0; x < faces_screen.width; ++x) {
                wrong +=
                    picture.word(x, y) != model.nearest_at((*transform.inverse())(Point{x + 0.5, y + 0.5})) ? 1 : 0;
            }
        }
        CAPTURE(round);
        REQUIRE(wrong == 0);
    }
}

TEST_CASE("antialiased faces are the mean of a finer depth buffer") {
    Random random(22);
    const Model model = random_model(random);
    const Picture picture = model.draw(true);
    for (int y = 0; y < faces_screen.height; y += 5) {
        for (int x = 0; x < faces_screen.width; ++x) {
            double sum = 0;
            for (int down = 0; down < 16; ++down) {
                for (int across = 0; across < 16; ++across) {
                    sum += (model.nearest_at({x + (across + 0.5) / 16, y + (down + 0.5) / 16}) >> 8U) & 0xffU;
                }
            }
            REQUIRE(picture.level(x, y) == Approx(sum / 256).margin(0.6));
        }
    }
}

TEST_CASE("neighbouring faces leave no seam") {
    Random random(23);
    const Point centre{44.3, 35.9};
    const Ring rim = random.star(40, centre, 80, 120);
    Model fan;
    for (std::size_t i = 0; i < rim.size(); ++i) {
        fan.add({centre, rim[i], rim[(i + 1) % rim.size()]}, {random.point({-1, -1, 1, 1})}, 0xffffffffU);
    }
    CHECK(fan.draw(true).count({255, 255, 255}) == faces_screen.width * faces_screen.height);
}

}  // namespace scanfill::test
