#pragma once

#include <cmath>

namespace scanfill {

// A position or a vector. The origin is at the top left and y runs down.
struct Point {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
    friend constexpr Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

constexpr double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

// Positive when b lies clockwise of a on the screen.
constexpr double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

inline double length(Point a) {
    return std::sqrt(dot(a, a));
}

constexpr Point lerp(Point from, Point to, double t) {
    return from + (to - from) * t;
}

}  // namespace scanfill
