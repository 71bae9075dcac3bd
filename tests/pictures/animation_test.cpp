#include "core/protocol/base64.hpp"
#include "core/scene/content/image_attributes.hpp"
#include "daemon/assets/pictures.hpp"
#include "tests/support/catch.hpp"

namespace scanfill {
namespace {

constexpr std::array<std::uint32_t, 3> film_colors{0xffff0000, 0xff00ff00, 0xff0000ff};

// 4x12 pixels. The middle third of each frame has the next of the colours, and the rest is black.
std::string gif_uri(std::array<std::uint8_t, 3> centiseconds, bool loops) {
    std::vector<std::uint8_t> gif{'G', 'I', 'F', '8', '9', 'a', 4, 0, 12, 0, 0x81, 0, 0};
    const auto add = [&](std::initializer_list<std::uint8_t> bytes) { gif.insert(gif.end(), bytes); };
    add({255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0});
    if (loops) add({'!', 0xff, 11, 'N', 'E', 'T', 'S', 'C', 'A', 'P', 'E', '2', '.', '0', 3, 1, 0, 0, 0});
    for (std::uint8_t frame = 0; frame < 3; ++frame) {
        add({'!', 0xf9, 4, 0, centiseconds[frame], 0, 0, 0, ',', 0, 0, 0, 0, 4, 0, 12, 0, 0});
        // With symbols of 7 bits each code is a byte: clear, the pixels as they are, end.
        add({7, 50, 128});
        for (int pixel = 0; pixel < 48; ++pixel) gif.push_back(pixel / 16 == 1 ? frame : 3);
        add({129, 0});
    }
    add({';'});
    std::string uri = "data:image/gif;base64,";
    append_base64(uri, gif);
    return uri;
}

struct Film {
    Node node{.kind = NodeKind::image};

    Film(std::array<std::uint8_t, 3> centiseconds, bool loops) {
        node.settings.set(attr::src, share(gif_uri(centiseconds, loops)));
        node.settings.set(attr::w, 4.0);
        node.settings.set(attr::h, 4.0);
        node.settings.set(attr::fit, Keyword{static_cast<std::uint8_t>(Fit::cover)});
        Pictures pictures({}, {});
        const Result<void> made = furnish(node, nullptr, {.screen = {64, 64}, .load_picture = pictures.loader()});
        if (!made) FAIL(made.error().message);
    }

    Content::Look at(double age) const { return node.content->look(node, Seconds(age), {}, nullptr); }

    Mark mark_at(double age) const {
        std::vector<Mark> marks;
        at(age).content->add_marks(node, marks);
        return marks.at(0);
    }
};

}  // namespace

TEST_CASE("a GIF shows each frame for its delay, and loops") {
    const Film film({20, 0, 50}, true);
    REQUIRE(film.node.content->changes_by_itself(film.node));
    struct Step {
        double age;
        int frame;
        double until;
    };
    for (const Step step :
         {Step{0, 0, 0.2}, {0.19, 0, 0.2}, {0.2, 1, 0.3}, {0.3, 2, 0.8}, {0.8, 0, 1}, {800.25, 1, 800.3}}) {
        CAPTURE(step.age);
        const Bitmap shown = *film.mark_at(step.age).picture;
        CHECK(shown.height() == 4);
        CHECK(shown.pixel(0, 0) == film_colors[step.frame]);
        CHECK(shown.pixel(3, 3) == film_colors[step.frame]);
        CHECK(std::abs(film.at(step.age).until_age.value_or(Seconds()).count() - step.until) < 1e-9);
    }
    CHECK(film.at(0.1).content == film.at(0.9).content);
}

TEST_CASE("a GIF that does not loop rests on its last frame") {
    const Film film({10, 10, 10}, false);
    CHECK(film.mark_at(0.15).picture->pixel(0, 0) == film_colors[1]);
    CHECK(film.mark_at(60).picture->pixel(0, 0) == film_colors[2]);
    CHECK(!film.at(60).until_age);
}

TEST_CASE("without a loader, the pixels at hand cover a new size") {
    Film film({10, 10, 10}, true);
    film.node.settings.set(attr::w, 8.0);
    REQUIRE(furnish(film.node, film.node.content, {}));
    const Region region = film.mark_at(0).region;
    CHECK(region.box == Box{0, -2, 8, 6});
    CHECK(region.bounds() == Box{0, 0, 8, 4});

    film.node.settings.set(attr::src, share(std::string("/srv/other.gif")));
    CHECK(!furnish(film.node, film.node.content, {}));
}

}  // namespace scanfill
