#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "core/geometry/point.hpp"

namespace scanfill {

// An upright rectangle. The default one holds no point, and `add` grows it.
struct Box {
    double left = std::numeric_limits<double>::infinity();
    double top = std::numeric_limits<double>::infinity();
    double right = -std::numeric_limits<double>::infinity();
    double bottom = -std::numeric_limits<double>::infinity();

    friend constexpr bool operator==(const Box&, const Box&) = default;

    // A box round a single point or a level line is not empty.
    constexpr bool empty() const { return !(left <= right && top <= bottom); }
    constexpr double width() const { return right - left; }
    constexpr double height() const { return bottom - top; }
    constexpr Point centre() const { return {(left + right) / 2, (top + bottom) / 2}; }
    constexpr Box grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }

    constexpr bool contains(const Box& other) const {
        return left <= other.left && top <= other.top && right >= other.right && bottom >= other.bottom;
    }
    constexpr bool touches(const Box& other) const {
        return left <= other.right && other.left <= right && top <= other.bottom && other.top <= bottom;
    }
    constexpr void add(const Box& other) {
        *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                 std::max(bottom, other.bottom)};
    }
    constexpr void add(Point point) { add(Box{point.x, point.y, point.x, point.y}); }
};

// In pixels.
struct Size {
    int width = 0;
    int height = 0;

    friend constexpr bool operator==(Size, Size) = default;
    constexpr Box box() const { return {0, 0, static_cast<double>(width), static_cast<double>(height)}; }
};

// Whole pixels: `right` and `bottom` are the first ones outside.
struct PixelBox {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    friend constexpr bool operator==(PixelBox, PixelBox) = default;
    constexpr bool empty() const { return left >= right || top >= bottom; }
    constexpr std::int64_t area() const { return empty() ? 0 : std::int64_t{right - left} * (bottom - top); }
};

constexpr PixelBox intersection(PixelBox a, PixelBox b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right), std::min(a.bottom, b.bottom)};
}

constexpr PixelBox hull(PixelBox a, PixelBox b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
}

// The pixels of a screen that a box reaches into.
inline PixelBox pixels_under(const Box& box, Size screen) {
    if (box.empty()) return {};
    const auto within = [](double value, int limit) { return static_cast<int>(std::clamp<double>(value, 0, limit)); };
    return {within(std::floor(box.left), screen.width), within(std::floor(box.top), screen.height),
            within(std::ceil(box.right), screen.width), within(std::ceil(box.bottom), screen.height)};
}

}  // namespace scanfill
