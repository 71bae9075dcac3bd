#pragma once

#include "core/protocol/scene_file.hpp"
#include "core/scene/content.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/picture.hpp"

namespace scanfill::test {

// DejaVu Sans Mono has 2048 units to the em. Each character is 1233 wide, and a line is 1901 + 483 high.
inline const std::string mono = " font='DejaVu Sans Mono' size=20";
inline constexpr double mono_width = 20 * 1233 / 2048.0;
inline constexpr double mono_height = 20 * (1901 + 483) / 2048.0;

inline Node node_from(const std::string& command) {
    const auto scene = load_scene(command + " id=it");
    if (!scene) FAIL(scene.error().front().error.message);
    return *scene->entry(scene->find("it").value()).node;
}

inline PixelBox lit_box(const Picture& picture) {
    PixelBox box;
    for (int y = 0; y < picture.size().height; ++y) {
        for (int x = 0; x < picture.size().width; ++x) {
            if (picture.at(x, y) != Color{}) box = hull(box, {x, y, x + 1, y + 1});
        }
    }
    return box;
}

inline bool is_near(double value, double expected) {
    return std::abs(value - expected) < 0.02;
}

}  // namespace scanfill::test
