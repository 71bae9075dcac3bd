#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "core/color/bitmap.hpp"
#include "core/color/color.hpp"
#include "core/color/gradient.hpp"
#include "core/geometry/space.hpp"

namespace scanfill {

// A choice among an attribute's keywords.
struct Keyword {
    std::uint8_t index = 0;

    friend constexpr bool operator==(Keyword, Keyword) = default;
};

// Any number of an attribute's keywords.
struct KeywordSet {
    std::uint32_t bits = 0;  // one for each, by its index

    constexpr bool empty() const { return bits == 0; }
    // By index, or by the keywords' enum.
    constexpr bool has(auto keyword) const { return (bits >> static_cast<unsigned>(keyword) & 1U) != 0; }
    constexpr void add(auto keyword) { bits |= 1U << static_cast<unsigned>(keyword); }

    friend constexpr bool operator==(KeywordSet, KeywordSet) = default;
};

// Bulky data that never changes, so that versions of a node share it. Never null; compared by content.
template <typename T>
struct Shared {
    std::shared_ptr<const T> data;

    friend bool operator==(const Shared& a, const Shared& b) { return a.data == b.data || *a.data == *b.data; }
};

template <typename T>
Shared<T> share(T data) {
    return {std::make_shared<const T>(std::move(data))};
}

// What a shape is filled or stroked with. The first stands for `none`.
using Paint = std::variant<std::monostate, Color, Shared<Gradient>>;

inline bool is_none(const Paint& paint) {
    return std::holds_alternative<std::monostate>(paint);
}

// A shape that came as SVG path data. Curves cannot be written back exactly, so the text stays with them.
struct WrittenPath {
    Shape shape;
    std::string text;

    friend bool operator==(const WrittenPath& a, const WrittenPath& b) { return a.text == b.text; }
};

// A Shared<Shape> holds an outline, never a path.
using Value = std::variant<double, bool, Keyword, Paint, Point, Shared<Shape>, Shared<WrittenPath>, Shared<std::string>,
                           Shared<std::vector<double>>, Shared<Bitmap>, KeywordSet, Shared<SpaceShape>>;

}  // namespace scanfill
