#include "core/color/css_text.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

namespace scanfill {

std::optional<double> take_number(std::string_view& text) {
    const bool has_plus = text.starts_with('+') && !text.starts_with("+-");  // from_chars takes only a minus
    const char* const first = text.data() + (has_plus ? 1 : 0);
    const char* const last = text.data() + text.size();
    double number = 0;
    auto result = std::from_chars(first, last, number);
    if (result.ec == std::errc::result_out_of_range) {
        // Too small for a double is as good as zero, while too large is an error. A wider type tells which.
        long double wide = 0;
        result = std::from_chars(first, last, wide);
        number = std::abs(wide) < 1 ? 0 : HUGE_VAL;
    }
    if (result.ec != std::errc{} || !std::isfinite(number)) {
        return std::nullopt;
    }
    text = {result.ptr, last};
    return number;
}

std::optional<double> take_angle(std::string_view& text) {
    struct Unit {
        std::string_view name;
        double per_turn;
    };
    constexpr std::array<Unit, 5> units{
        {{"deg", 360}, {"grad", 400}, {"rad", 2 * std::numbers::pi}, {"turn", 1}, {"", 360}}};
    const std::optional<double> number = take_number(text);
    if (!number) {
        return std::nullopt;
    }
    const Unit unit = *std::ranges::find_if(units, [&](const Unit& each) { return take_prefix(text, each.name); });
    const double degrees = std::fmod(*number, unit.per_turn) * 360 / unit.per_turn;
    return degrees < 0 ? degrees + 360 : degrees;
}

std::optional<std::size_t> position_of(std::string_view word, std::span<const std::string_view> names) {
    const auto found = std::ranges::find_if(names, [word](std::string_view name) { return same_name(word, name); });
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

}  // namespace scanfill
