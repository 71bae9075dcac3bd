#include "core/protocol/points_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/protocol/quantity.hpp"
#include "core/protocol/value_errors.hpp"

namespace scanfill {

PointsReader::PointsReader(const Attribute& attribute, const Limits& limits)
    : attribute_(&attribute), most_points_(limits.points) {
    constexpr std::size_t small_shape = 8;
    outline_.points.reserve(small_shape);
}

Result<void> PointsReader::read(std::string_view text) {
    while (!text.empty()) {
        if (text.front() == '/') {
            if (Result<void> ended = end_ring(); !ended) {
                return ended;
            }
        }
        if (ends_coordinate(text.front())) {
            text.remove_prefix(1);
            continue;
        }
        const std::string_view start = text;
        const std::optional<double> number = take_quantity(text, attribute_->range);
        if (!number || !(text.empty() || ends_coordinate(text.front()))) {
            return bad_value(*attribute_, {start.begin(), std::ranges::find_if(start, ends_coordinate)});
        }
        if (numbers_ == 2) {
            depths_.push_back(*number);
        } else if (numbers_ == 1) {
            outline_.points.back().y = *number;
        } else if (outline_.points.size() < most_points_) {
            outline_.points.push_back({*number, 0});
        } else {
            return refuse(ErrorCode::limit, fmt::format("a shape may have at most {} points", most_points_));
        }
        if (++numbers_ == (attribute_->type == ValueType::corners ? 3 : 2)) numbers_ = 0;
    }
    return {};
}

Result<Value> PointsReader::finish() {
    return end_ring().map([this] {
        Shape shape(std::move(outline_));
        if (attribute_->type != ValueType::corners) return Value(share(std::move(shape)));
        return Value(share(SpaceShape{std::move(shape), std::move(depths_)}));
    });
}

Result<void> PointsReader::end_ring() {
    if (numbers_ > 0 && attribute_->type == ValueType::corners) {
        return refuse(ErrorCode::value, fmt::format("{} ends ring {} with part of a point; give x,y,z for each",
                                                    attribute_->name, outline_.contours.size() + 1));
    }
    if (numbers_ > 0) {
        return refuse(ErrorCode::value,
                      fmt::format("{} has an odd count of numbers in ring {}; give a y after the x of {}",
                                  attribute_->name, outline_.contours.size() + 1, outline_.points.back().x));
    }
    outline_.end_contour(attribute_->type != ValueType::chains);
    return {};
}

}  // namespace scanfill
