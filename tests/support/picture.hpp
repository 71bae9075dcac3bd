#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/color/color.hpp"
#include "core/color/surface.hpp"
#include "core/geometry/box.hpp"

namespace scanfill::test {

// Screen memory with padded rows, filled with a pattern that drawing never makes.
class Picture {
public:
    static constexpr std::uint32_t untouched = 0x12345678;

    explicit Picture(Size size);

    friend bool operator==(const Picture&, const Picture&) = default;

    Size size() const { return size_; }
    Surface surface();
    std::uint32_t word(int x, int y) const { return words_[y * pitch() + x]; }
    Color at(int x, int y) const;
    int level(int x, int y) const { return at(x, y).green; }
    // Of a white shape on black, in pixels.
    double area() const;
    int count(Color color) const;
    bool padding_is_untouched() const;

private:
    std::size_t pitch() const { return size_.width + 5; }

    Size size_;
    std::vector<std::uint32_t> words_;
};

// The most that any channel of any pixel differs by.
int largest_difference(const Picture& a, const Picture& b);

// Draws the commands of a scene file. Throws if one is refused.
Picture render(std::string_view commands, Size size, int threads = 1);

}  // namespace scanfill::test
