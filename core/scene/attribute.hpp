#pragma once

#include <span>
#include <string_view>
#include <type_traits>

#include "core/scene/value.hpp"

namespace scanfill {

// How a value is written in a command, and so which member of Value holds it.
enum class ValueType : std::uint8_t { number, toggle, keyword, paint, points, name };

inline constexpr double largest_number = 1e9;

struct Range {
    double least = -largest_number;
    double most = largest_number;
};

// The description of an attribute. Its address is its identity: see attributes.hpp for all of them.
struct Attribute {
    std::string_view name;
    ValueType type = ValueType::number;
    std::string_view help;
    // What a node without the attribute has. Points and names are empty then.
    std::variant<std::monostate, double, bool, Keyword, Paint> fallback;
    Range range;                                 // of a number
    std::span<const std::string_view> keywords;  // of a keyword, in the order of its enum
};

// An attribute that reads as a T.
template <typename T>
struct Key : Attribute {};

constexpr Key<double> number_attribute(std::string_view name, double fallback, Range range, std::string_view help) {
    return {{.name = name, .type = ValueType::number, .help = help, .fallback = fallback, .range = range}};
}

constexpr Key<bool> toggle_attribute(std::string_view name, bool fallback, std::string_view help) {
    return {{.name = name, .type = ValueType::toggle, .help = help, .fallback = fallback}};
}

template <typename Enum>
constexpr Key<Enum> keyword_attribute(std::string_view name, Enum fallback, std::span<const std::string_view> keywords,
                                      std::string_view help) {
    const Keyword keyword{static_cast<std::uint8_t>(fallback)};
    return {{.name = name, .type = ValueType::keyword, .help = help, .fallback = keyword, .keywords = keywords}};
}

constexpr Key<Paint> paint_attribute(std::string_view name, Paint fallback, std::string_view help) {
    return {{.name = name, .type = ValueType::paint, .help = help, .fallback = fallback}};
}

constexpr Key<std::shared_ptr<const Outline>> points_attribute(std::string_view name, std::string_view help) {
    return {{.name = name, .type = ValueType::points, .help = help}};
}

constexpr Key<std::string_view> name_attribute(std::string_view name, std::string_view help) {
    return {{.name = name, .type = ValueType::name, .help = help}};
}

// The typed form of `given`, or of the attribute's default if that is null. A view lives as long as the value.
template <typename T>
T read_value(const Key<T>& key, const Value* given) {
    if constexpr (std::is_same_v<T, std::shared_ptr<const Outline>>) {
        return given != nullptr ? std::get<Shared<Outline>>(*given).data : std::make_shared<const Outline>();
    } else if constexpr (std::is_same_v<T, std::string_view>) {
        return given != nullptr ? std::string_view(*std::get<Shared<std::string>>(*given).data) : std::string_view();
    } else if constexpr (std::is_enum_v<T>) {
        return static_cast<T>((given != nullptr ? std::get<Keyword>(*given) : std::get<Keyword>(key.fallback)).index);
    } else {
        return given != nullptr ? std::get<T>(*given) : std::get<T>(key.fallback);
    }
}

}  // namespace scanfill
