#include "core/color/css_color.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

#include "core/color/css_text.hpp"

namespace scanfill {
namespace {

std::optional<Color> parse_hex_color(std::string_view digits) {
    const std::size_t count = digits.size();
    const char* const first = digits.data();
    std::uint32_t bits = 0;
    if ((count != 3 && count != 4 && count != 6 && count != 8) ||
        std::from_chars(first, first + count, bits, 16).ptr != first + count) {
        return std::nullopt;
    }
    const bool is_short = count <= 4;
    std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
    for (std::size_t channel = is_short ? count : count / 2; channel-- > 0;) {
        channels[channel] = static_cast<std::uint8_t>(is_short ? (bits & 0xfU) * 0x11U : bits);
        bits >>= is_short ? 4 : 8;
    }
    return Color{channels[0], channels[1], channels[2], channels[3]};
}

// Reads the arguments of a colour function from left to right. After a bad one, finish() gives nothing.
class ColorArguments {
public:
    explicit ColorArguments(std::string_view text) : text_(text) {}

    // From 0 to 1, for a percentage or for a number out of `whole`.
    double fraction(double whole) {
        const double value = next(take_number);
        return std::clamp(value / (take_prefix(text_, "%") ? 100 : whole), 0.0, 1.0);
    }

    // From 0 to 1.
    double turns() { return next(take_angle) / 360; }

    // Reads the alpha, if there is one, and the closing parenthesis.
    std::optional<Color> finish(double red, double green, double blue) {
        const bool has_alpha = !without_spaces(text_).starts_with(')');
        const double alpha = has_alpha ? fraction(1) : 1;
        if (!valid_ || without_spaces(text_) != ")") {
            return std::nullopt;
        }
        const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value * 255)); };
        return Color{byte(red), byte(green), byte(blue), byte(alpha)};
    }

private:
    static std::string_view without_spaces(std::string_view text) {
        return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
    }

    double next(std::optional<double> (*take)(std::string_view&)) {
        const std::size_t size_before = text_.size();
        text_ = without_spaces(text_);
        if (count_ > 0) {
            const bool has_mark = take_prefix(text_, ",") || (count_ == 3 && take_prefix(text_, "/"));
            valid_ = valid_ && (has_mark || text_.size() < size_before);
            text_ = without_spaces(text_);
        }
        ++count_;
        const std::optional<double> value = take(text_);
        valid_ = valid_ && value.has_value();
        return value.value_or(0);
    }

    std::string_view text_;
    int count_ = 0;
    bool valid_ = true;
};

std::optional<Color> parse_rgb(ColorArguments arguments) {
    const double red = arguments.fraction(255);
    const double green = arguments.fraction(255);
    const double blue = arguments.fraction(255);
    return arguments.finish(red, green, blue);
}

std::optional<Color> parse_hsl(ColorArguments arguments) {
    const double hue = arguments.turns();
    const double saturation = arguments.fraction(100);
    const double lightness = arguments.fraction(100);
    const double swing = saturation * std::min(lightness, 1 - lightness);
    // A channel is highest within a sixth of a turn of its own hue, and lowest from a third of a turn away.
    const auto channel = [&](double own_hue) {
        const double distance = std::abs(std::remainder(hue - own_hue, 1.0));
        return lightness + swing * std::clamp(3 - 12 * distance, -1.0, 1.0);
    };
    return arguments.finish(channel(0), channel(1.0 / 3), channel(2.0 / 3));
}

}  // namespace

std::optional<Color> parse_css_color(std::string_view text) {
    if (take_prefix(text, "#")) {
        return parse_hex_color(text);
    }
    if (take_prefix(text, "rgb(") || take_prefix(text, "rgba(")) {
        return parse_rgb(ColorArguments(text));
    }
    if (take_prefix(text, "hsl(") || take_prefix(text, "hsla(")) {
        return parse_hsl(ColorArguments(text));
    }
    static const auto names = index_by_name<NamedColor>(named_colors());
    const NamedColor* named = names.find(text);
    return named != nullptr ? std::optional(named->color) : std::nullopt;
}

std::string format_css_color(Color color) {
    const std::string rgb = fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
    return color.alpha == 255 ? rgb : fmt::format("{}{:02x}", rgb, color.alpha);
}

}  // namespace scanfill
