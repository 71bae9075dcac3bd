#pragma once

#include <random>
#include <string>
#include <vector>

#include "core/geometry/box.hpp"

namespace scanfill::test {

using Ring = std::vector<Point>;

class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    // Both ends included.
    int integer(int least, int most) { return std::uniform_int_distribution(least, most)(engine_); }
    double real(double least, double most) { return std::uniform_real_distribution(least, most)(engine_); }
    bool chance(double probability) { return real(0, 1) < probability; }
    Point point(const Box& within) { return {real(within.left, within.right), real(within.top, within.bottom)}; }

    // Any points at all, so it may cross itself.
    Ring tangle(int corners, const Box& within);
    // Concave, but never crossing itself.
    Ring star(int corners, Point centre, double least_radius, double most_radius);
    // As #rrggbbaa, opaque half of the time.
    std::string color();

private:
    std::mt19937 engine_;
};

// As the POINTS of a command, with every digit.
std::string points_text(const std::vector<Ring>& rings);

}  // namespace scanfill::test
