#include "tests/support/random.hpp"

#include <fmt/core.h>

#include <numbers>

namespace scanfill::test {

Ring Random::tangle(int corners, const Box& within) {
    Ring ring(corners);
    for (Point& corner : ring) corner = point(within);
    return ring;
}

Ring Random::star(int corners, Point centre, double least_radius, double most_radius) {
    Ring ring(corners);
    const double start = real(0, corners);
    for (int i = 0; i < corners; ++i) {
        const double angle = (start + i + real(0, 0.45)) * 2 * std::numbers::pi / corners;
        ring[i] = centre + Point{std::cos(angle), std::sin(angle)} * real(least_radius, most_radius);
    }
    return ring;
}

std::string Random::color() {
    const int rgb = integer(0, 0xffffff);
    return fmt::format("#{:06x}{:02x}", rgb, chance(0.5) ? 255 : integer(0, 255));
}

std::string points_text(const std::vector<Ring>& rings) {
    std::string text;
    for (const Ring& ring : rings) {
        if (!text.empty()) text += "/ ";
        for (const Point point : ring) text += fmt::format("{},{} ", point.x, point.y);
    }
    return text;
}

}  // namespace scanfill::test
