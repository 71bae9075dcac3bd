#pragma once

#include <span>
#include <string_view>
#include <type_traits>

#include "core/scene/value.hpp"

namespace scanfill {

// How a value is written in a command, and so which member of Value holds it.
enum class ValueType : std::uint8_t {
    number,
    time,      // a number of seconds
    repeats,   // a whole number, or infinity
    schedule,  // the text of one
    toggle,
    keyword,
    keywords,
    paint,
    pair,
    factors,  // a pair, or one number for both
    numbers,
    series,   // numbers, with `series_gap` for each null
    lines,    // any words, kept with a line feed between them
    rings,    // points in closed contours
    chains,   // points in open contours
    corners,  // x,y,z points in closed contours
    path,
    shape,  // rings or a path
    pixels,
    source,  // a path or a data: URI
    name,
    text,     // any string, even an empty one
    command,  // the line of one that changes the scene
};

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
    // What a node without the attribute has. The first stands for none, or empty.
    std::variant<std::monostate, double, bool, Keyword, Color, Point, KeywordSet> fallback;
    std::string_view varying_default;            // in words, if the node decides it rather than the fallback
    Range range;                                 // of each number
    std::size_t limit = 0;                       // on a number, or on the length of a list of them; 0 for none
    std::span<const std::string_view> keywords;  // of a keyword, in the order of its enum
    const Attribute* variant_of = nullptr;       // a row that is written differently, but kept and read as that one

    // What Settings hold the value under.
    constexpr const Attribute& key() const { return variant_of != nullptr ? *variant_of : *this; }
};

// An attribute that reads as a T.
template <typename T>
struct Key : Attribute {
    constexpr Key by_default(std::string_view words) const {
        Key copy = *this;
        copy.varying_default = words;
        return copy;
    }
};

constexpr Key<double> number_attribute(std::string_view name, double fallback, Range range, std::string_view help) {
    return {{.name = name, .type = ValueType::number, .help = help, .fallback = fallback, .range = range}};
}

// Reads as seconds, and as 0 without a value.
constexpr Key<double> time_attribute(std::string_view name, std::string_view help) {
    return {{.name = name, .type = ValueType::time, .help = help, .fallback = 0.0, .range = {.least = 0}}};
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

constexpr Key<KeywordSet> keywords_attribute(std::string_view name, std::span<const std::string_view> keywords,
                                             std::string_view help) {
    return {{.name = name, .type = ValueType::keywords, .help = help, .fallback = KeywordSet{}, .keywords = keywords}};
}

constexpr Key<Paint> paint_attribute(std::string_view name, decltype(Attribute::fallback) fallback,
                                     std::string_view help) {
    return {{.name = name, .type = ValueType::paint, .help = help, .fallback = fallback}};
}

constexpr Key<Point> pair_attribute(std::string_view name, ValueType type, Point fallback, std::string_view help) {
    return {{.name = name, .type = type, .help = help, .fallback = fallback}};
}

constexpr Key<std::span<const double>> numbers_attribute(std::string_view name, Range range, std::size_t most,
                                                         std::string_view help) {
    return {{.name = name, .type = ValueType::numbers, .help = help, .range = range, .limit = most}};
}

// Without a value, one of ValueType::shape reads as null and the others as an empty shape.
constexpr Key<std::shared_ptr<const Shape>> shape_attribute(std::string_view name, ValueType type,
                                                            std::string_view help) {
    return {{.name = name, .type = type, .help = help}};
}

// Null without a value.
constexpr Key<std::shared_ptr<const Bitmap>> pixels_attribute(std::string_view name, std::string_view help) {
    return {{.name = name, .type = ValueType::pixels, .help = help}};
}

constexpr Key<std::string_view> name_attribute(std::string_view name, std::string_view help) {
    return {{.name = name, .type = ValueType::name, .help = help}};
}

constexpr Key<std::string_view> text_attribute(std::string_view name, std::string_view help) {
    return {{.name = name, .type = ValueType::text, .help = help}};
}

// Empty without a value.
constexpr Key<std::string_view> command_attribute(std::string_view name, std::size_t most_bytes,
                                                  std::string_view help) {
    return {{.name = name, .type = ValueType::command, .help = help, .limit = most_bytes}};
}

constexpr Attribute variant_attribute(const Attribute& key, ValueType type, std::size_t limit, std::string_view help) {
    return {.name = key.name,
            .type = type,
            .help = help,
            .fallback = key.fallback,
            .range = key.range,
            .limit = limit,
            .variant_of = &key};
}

std::shared_ptr<const Shape> read_shape(const Attribute& attribute, const Value* given);

// The typed form of `given`, or of the attribute's default if that is null. A view lives as long as the value.
template <typename T>
T read_value(const Key<T>& key, const Value* given) {
    if constexpr (std::is_same_v<T, std::shared_ptr<const Shape>>) {
        return read_shape(key, given);
    } else if constexpr (std::is_same_v<T, std::shared_ptr<const Bitmap>>) {
        return given != nullptr ? std::get<Shared<Bitmap>>(*given).data : nullptr;
    } else if constexpr (std::is_same_v<T, std::shared_ptr<const SpaceShape>>) {
        return given != nullptr ? std::get<Shared<SpaceShape>>(*given).data : std::make_shared<const SpaceShape>();
    } else if constexpr (std::is_same_v<T, std::string_view>) {
        return given != nullptr ? T(*std::get<Shared<std::string>>(*given).data) : T();
    } else if constexpr (std::is_same_v<T, std::span<const double>>) {
        return given != nullptr ? T(*std::get<Shared<std::vector<double>>>(*given).data) : T();
    } else if constexpr (std::is_same_v<T, Paint>) {
        if (given != nullptr) {
            return std::get<Paint>(*given);
        }
        const Color* color = std::get_if<Color>(&key.fallback);
        return color != nullptr ? Paint(*color) : Paint();
    } else if constexpr (std::is_enum_v<T>) {
        return static_cast<T>((given != nullptr ? std::get<Keyword>(*given) : std::get<Keyword>(key.fallback)).index);
    } else {
        return given != nullptr ? std::get<T>(*given) : std::get<T>(key.fallback);
    }
}

}  // namespace scanfill
