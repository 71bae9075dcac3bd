#include "core/protocol/values.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/color/css_color.hpp"
#include "core/color/css_text.hpp"
#include "core/protocol/suggestion.hpp"
#include "core/protocol/words.hpp"

namespace scanfill {
namespace {

tl::unexpected<Error> bad_value(const Attribute& attribute, std::string_view text,
                                const std::optional<std::string>& advice = std::nullopt) {
    return refuse(ErrorCode::value, fmt::format("{} cannot be {}; {}", attribute.name, excerpt(text),
                                                advice.value_or("use " + accepted_values(attribute))));
}

std::optional<double> take_quantity(std::string_view& text, Range range) {
    const std::optional<double> number = take_number(text);
    if (!number || *number < range.least || *number > range.most) {
        return std::nullopt;
    }
    take_prefix(text, "px");
    return number;
}

std::optional<std::size_t> position_of(std::string_view word, std::span<const std::string_view> names) {
    const auto found = std::ranges::find_if(names, [word](std::string_view name) { return same_name(word, name); });
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

Result<Value> parse_number(const Attribute& attribute, std::string_view text) {
    std::string_view rest = text;
    if (const auto number = take_quantity(rest, attribute.range); number && rest.empty()) {
        return Value(*number);
    }
    return bad_value(attribute, text);
}

Result<Value> parse_toggle(const Attribute& attribute, std::string_view text) {
    constexpr std::array<std::string_view, 8> off_then_on{"off", "on", "false", "true", "no", "yes", "0", "1"};
    if (const auto position = position_of(text, off_then_on)) {
        return Value(*position % 2 == 1);
    }
    return bad_value(attribute, text);
}

Result<Value> parse_keyword(const Attribute& attribute, std::string_view text) {
    if (const auto position = position_of(text, attribute.keywords)) {
        return Value(Keyword{static_cast<std::uint8_t>(*position)});
    }
    return bad_value(attribute, text, suggest(text, attribute.keywords));
}

Result<Value> parse_paint(const Attribute& attribute, std::string_view text) {
    if (const Paint paint = parse_css_color(text); paint || same_name(text, "none")) {
        return Value(paint);
    }
    if (text.find('(') != std::string_view::npos && text.find(')') == std::string_view::npos) {
        return bad_value(attribute, text, "close the parenthesis, and put quotes around a colour with spaces in it");
    }
    std::vector<std::string_view> names{"none"};
    for (const NamedColor& color : named_colors()) {
        names.push_back(color.name);
    }
    return bad_value(attribute, text, suggest(text, names));
}

Result<Value> parse_points(const Attribute& attribute, std::string_view text, const Limits& limits) {
    PointsReader reader(attribute, limits);
    return reader.read(text).and_then([&] { return reader.finish(); });
}

bool ends_coordinate(char character) {
    return character == ',' || is_blank(character) || character == '(' || character == ')' || character == '/' ||
           character == '\n' || character == '\r';
}

}  // namespace

Result<Value> parse_value(const Attribute& attribute, std::string_view text, const Limits& limits) {
    switch (attribute.type) {
        case ValueType::number: return parse_number(attribute, text);
        case ValueType::toggle: return parse_toggle(attribute, text);
        case ValueType::keyword: return parse_keyword(attribute, text);
        case ValueType::paint: return parse_paint(attribute, text);
        case ValueType::points: return parse_points(attribute, text, limits);
        case ValueType::name: break;
    }
    return parse_name(attribute, text).map([](std::string_view name) { return Value(share(std::string(name))); });
}

Result<std::string_view> parse_name(const Attribute& attribute, std::string_view text) {
    if (text.empty()) {
        return bad_value(attribute, text);
    }
    return text;
}

std::string accepted_values(const Attribute& attribute) {
    const Range range = attribute.range;
    switch (attribute.type) {
        case ValueType::number: return fmt::format("a number from {} to {}", range.least, range.most);
        case ValueType::toggle: return "on or off";
        case ValueType::keyword: return list_choices(attribute.keywords);
        case ValueType::paint: return "a CSS colour such as teal, #0088ff or rgb(0,136,255), or none";
        case ValueType::points: return fmt::format("x,y pairs of numbers from {} to {}", range.least, range.most);
        case ValueType::name: break;
    }
    return "a name of one character or more";
}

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
        if (awaits_y_) {
            outline_.points.back().y = *number;
        } else if (outline_.points.size() < most_points_) {
            outline_.points.push_back({*number, 0});
        } else {
            return refuse(ErrorCode::limit, fmt::format("a shape may have at most {} points", most_points_));
        }
        awaits_y_ = !awaits_y_;
    }
    return {};
}

Result<Value> PointsReader::finish() {
    return end_ring().map([this] { return Value(share(std::move(outline_))); });
}

Result<void> PointsReader::end_ring() {
    if (awaits_y_) {
        return refuse(ErrorCode::value,
                      fmt::format("{} has an odd count of numbers in ring {}; give a y after the x of {}",
                                  attribute_->name, outline_.contours.size() + 1, outline_.points.back().x));
    }
    outline_.end_contour();
    return {};
}

}  // namespace scanfill
