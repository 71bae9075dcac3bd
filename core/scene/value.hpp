#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "core/color/color.hpp"
#include "core/geometry/outline.hpp"

namespace scanfill {

// What a shape is filled with. Empty stands for `none`.
using Paint = std::optional<Color>;

// A choice among an attribute's keywords.
struct Keyword {
    std::uint8_t index = 0;

    friend constexpr bool operator==(Keyword, Keyword) = default;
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

using Value = std::variant<double, bool, Keyword, Paint, Point, Shared<Outline>, Shared<std::string>>;

}  // namespace scanfill
