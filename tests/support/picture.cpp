#include "tests/support/picture.hpp"

#include <stdexcept>

#include "core/protocol/scene_file.hpp"
#include "core/scene/stage.hpp"

namespace scanfill::test {

Picture::Picture(Size size) : size_(size), words_(pitch() * (size.height + 1), untouched) {}

Surface Picture::surface() {
    return {reinterpret_cast<std::byte*>(words_.data()), size_.width, size_.height, pitch() * sizeof(words_[0])};
}

Color Picture::at(int x, int y) const {
    const auto channel = [&](unsigned shift) { return static_cast<std::uint8_t>(word(x, y) >> shift); };
    return {channel(16), channel(8), channel(0)};
}

double Picture::area() const {
    double sum = 0;
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x) sum += level(x, y);
    }
    return sum / 255;
}

int Picture::count(Color color) const {
    int found = 0;
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x) found += at(x, y) == color ? 1 : 0;
    }
    return found;
}

bool Picture::padding_is_untouched() const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
        const bool inside = static_cast<int>(i % pitch()) < size_.width && static_cast<int>(i / pitch()) < size_.height;
        if (!inside && words_[i] != untouched) return false;
    }
    return true;
}

int largest_difference(const Picture& a, const Picture& b) {
    int largest = 0;
    for (int y = 0; y < a.size().height; ++y) {
        for (int x = 0; x < a.size().width; ++x) {
            for (const auto channel : {&Color::red, &Color::green, &Color::blue}) {
                largest = std::max(largest, std::abs(a.at(x, y).*channel - b.at(x, y).*channel));
            }
        }
    }
    return largest;
}

Picture render(std::string_view commands, Size size, int threads) {
    auto scene = load_scene(commands);
    if (!scene) throw std::invalid_argument(scene.error().front().error.message);
    Picture picture(size);
    Stage stage(size);
    Crew crew(threads);
    stage.draw(stage.show(std::move(*scene)), picture.surface(), crew);
    return picture;
}

}  // namespace scanfill::test
