#include "core/color/css_text.hpp"

#include <charconv>
#include <cmath>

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

}  // namespace scanfill
