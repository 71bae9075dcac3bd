#pragma once

#include "core/clip/split.hpp"
#include "core/scene/content.hpp"

namespace scanfill::attr {

inline constexpr std::array<std::string_view, 4> set_operations{"intersect", "subtract", "union", "xor"};

inline constexpr auto op = keyword_attribute("op", SetOperation::intersect, set_operations,
                                             "Keeps what is in both, A only, either or just one.");
inline constexpr auto shape_a = shape_attribute("a", ValueType::shape, "The first shape, as one word.");
inline constexpr auto shape_b = shape_attribute("b", ValueType::shape, "The second shape, as one word.");
inline constexpr auto split_subject = shape_attribute("subject", ValueType::shape, "The shape to cut, as one word.");
inline constexpr auto split_clip = shape_attribute("clip", ValueType::shape, "The shape to cut it with, as one word.");

}  // namespace scanfill::attr

namespace scanfill {

// Both can take a second or more. Curves become chords.
Result<ContentPointer> make_combine(const Node& node, const ContentPointer& previous, const Surroundings& surroundings);
Result<Parts> split_shapes(const Shape& subject, const Shape& clip, FillRule rule, const Limits& limits);

}  // namespace scanfill
