#include "core/color/css_gradient.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <span>

#include "core/color/css_color.hpp"
#include "core/color/css_text.hpp"

namespace scanfill {
namespace {

using Terms = std::span<const std::string_view>;
using Progress = tl::expected<void, GradientError>;

constexpr double longest_length = 1e9;
constexpr std::size_t most_terms = 8;  // ellipse 1px 2px at right 3px bottom 4px
constexpr std::string_view css_spaces = " \t\r\n";

tl::unexpected<GradientError> advise(std::string advice) {
    return tl::make_unexpected(GradientError{std::move(advice)});
}

// Removes all before the first of the marks that stands outside parentheses.
std::string_view take_until(std::string_view& text, std::string_view marks) {
    std::size_t end = 0;
    for (int depth = 0; end < text.size() && (depth > 0 || marks.find(text[end]) == std::string_view::npos); ++end) {
        depth += static_cast<int>(text[end] == '(') - static_cast<int>(text[end] == ')');
    }
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(end);
    return taken;
}

// Stops at one more than any argument may have.
std::vector<std::string_view> terms_of(std::string_view argument) {
    std::vector<std::string_view> terms;
    for (std::size_t start = argument.find_first_not_of(css_spaces);
         start != std::string_view::npos && terms.size() <= most_terms;
         start = argument.find_first_not_of(css_spaces)) {
        argument.remove_prefix(start);
        terms.push_back(take_until(argument, css_spaces));
    }
    return terms;
}

std::optional<Length> length_of(std::string_view term) {
    const std::optional<double> number = take_number(term);
    if (!number || std::abs(*number) > longest_length) {
        return std::nullopt;
    }
    if (term == "%") {
        return Length{.share = *number / 100};
    }
    return term.empty() || same_name(term, "px") ? std::optional(Length{.pixels = *number}) : std::nullopt;
}

// Each is -1, 0 or 1: the way from the centre of the box to a side. Both are 0 for any other term.
struct Side {
    int x = 0;
    int y = 0;
};

Side side_of(std::string_view term) {
    const auto is = [term](std::string_view name) { return static_cast<int>(same_name(term, name)); };
    return {is("right") - is("left"), is("bottom") - is("top")};
}

bool read_destination(Terms sides, Gradient& gradient) {
    Side sum;
    for (const std::string_view term : sides) {
        sum = {sum.x + side_of(term).x, sum.y + side_of(term).y};
    }
    const int axes = static_cast<int>(sum.x != 0) + static_cast<int>(sum.y != 0);
    if (axes == 0 || axes != std::ssize(sides)) {
        return false;
    }
    constexpr std::array<std::array<double, 3>, 3> angles{{{315, 0, 45}, {270, 0, 90}, {225, 180, 135}}};
    gradient.form = axes == 2 ? Gradient::Form::to_corner : Gradient::Form::angled;
    gradient.angle = angles[sum.y + 1][sum.x + 1];
    return true;
}

Progress read_direction(Terms terms, Gradient& gradient) {
    if (same_name(terms.front(), "to") && read_destination(terms.subspan(1), gradient)) {
        return {};
    }
    std::string_view rest = terms.front();
    if (const auto degrees = take_angle(rest); degrees && rest.empty() && terms.size() == 1) {
        gradient.angle = *degrees;
        return {};
    }
    return advise("start with a colour, an angle such as 45deg, or a direction such as to right or to top left");
}

Length inward_from(int side, Length offset) {
    return side > 0 ? Length{-offset.pixels, 1 - offset.share} : offset;
}

// One coordinate of a position: a side, `center` or a length, or a side and a distance from it.
std::optional<Length> coordinate_of(Terms terms, int Side::* axis) {
    const int side = side_of(terms.front()).*axis;
    if (terms.size() == 2) {
        const std::optional<Length> offset = length_of(terms.back());
        return side != 0 && offset ? std::optional(inward_from(side, *offset)) : std::nullopt;
    }
    if (side != 0 || same_name(terms.front(), "center")) {
        return Length{.share = (side + 1) / 2.0};
    }
    return length_of(terms.front());
}

bool read_centre(Terms terms, Gradient& gradient) {
    static constexpr std::array<std::string_view, 1> middle{"center"};
    if (terms.size() != 1 && terms.size() != 2 && terms.size() != 4) {
        return false;
    }
    Terms first = terms.first((terms.size() + 1) / 2);
    Terms second = terms.size() == 1 ? middle : terms.last(terms.size() / 2);
    const bool has_bare_length = length_of(first.front()) || length_of(second.front());
    if (!has_bare_length && (side_of(first.front()).y != 0 || side_of(second.front()).x != 0)) {
        std::swap(first, second);
    }
    const std::optional<Length> x = coordinate_of(first, &Side::x);
    const std::optional<Length> y = coordinate_of(second, &Side::y);
    if (!x || !y) {
        return false;
    }
    gradient.centre_x = *x;
    gradient.centre_y = *y;
    return true;
}

bool read_size(Terms terms, std::optional<Gradient::Form> form, Gradient& gradient) {
    constexpr std::array<std::string_view, 4> extents{"closest-side", "closest-corner", "farthest-side",
                                                      "farthest-corner"};
    gradient.form = form.value_or(Gradient::Form::ellipse);
    if (terms.empty()) {
        return true;
    }
    if (const auto extent = position_of(terms.front(), extents)) {
        gradient.extent = static_cast<Gradient::Extent>(*extent);
        return terms.size() == 1;
    }
    const std::optional<Length> x = length_of(terms.front());
    const std::optional<Length> y = length_of(terms.back());
    if (terms.size() > 2 || !x || !y || x->along(1) < 0 || y->along(1) < 0) {
        return false;
    }
    const bool is_circle = terms.size() == 1;
    gradient.form = is_circle ? Gradient::Form::circle : Gradient::Form::ellipse;
    gradient.extent = Gradient::Extent::given;
    gradient.radius_x = *x;
    gradient.radius_y = *y;
    return form.value_or(gradient.form) == gradient.form && !(is_circle && terms.front().ends_with('%'));
}

std::optional<Gradient::Form> form_of(std::string_view term) {
    if (same_name(term, "circle")) {
        return Gradient::Form::circle;
    }
    return same_name(term, "ellipse") ? std::optional(Gradient::Form::ellipse) : std::nullopt;
}

Progress read_ending_shape(Terms terms, Gradient& gradient) {
    const auto at = std::ranges::find_if(terms, [](std::string_view term) { return same_name(term, "at"); });
    if (at != terms.end() && !read_centre({at + 1, terms.end()}, gradient)) {
        return advise("after at, give a position such as center, top left, 25% 40px or right 10px bottom 5px");
    }
    Terms size(terms.begin(), at);
    std::optional<Gradient::Form> form;
    if (!size.empty()) {
        const bool comes_first = form_of(size.front()).has_value();
        form = form_of(comes_first ? size.front() : size.back());
        size = form ? size.subspan(comes_first ? 1 : 0, size.size() - 1) : size;
    }
    if (!read_size(size, form, gradient)) {
        return advise(
            "start with a colour, or with circle and a radius in px, ellipse and two radii, or either and "
            "closest-side, closest-corner, farthest-side or farthest-corner");
    }
    return {};
}

Progress read_stop(Terms terms, std::size_t argument, Gradient& gradient) {
    const std::optional<Color> color = terms.empty() ? std::nullopt : parse_css_color(terms.front());
    if (!color) {
        return advise(fmt::format("argument {} must start with a CSS colour", argument));
    }
    if (terms.size() == 1) {
        gradient.stops.push_back({*color, std::nullopt});
    }
    for (const std::string_view term : terms.subspan(1)) {
        const std::optional<Length> position = length_of(term);
        if (!position || terms.size() > 3) {
            return advise(
                fmt::format("follow the colour of argument {} with at most two positions in % or px", argument));
        }
        gradient.stops.push_back({*color, position});
    }
    if (gradient.stops.size() > max_gradient_stops) {
        return tl::make_unexpected(
            GradientError{fmt::format("a gradient may have at most {} stops", max_gradient_stops), true});
    }
    return {};
}

}  // namespace

tl::expected<Gradient, GradientError> parse_css_gradient(std::string_view text) {
    std::string_view rest = text;
    const bool is_radial = take_prefix(rest, "radial-gradient(");
    if (!(is_radial || take_prefix(rest, "linear-gradient(")) || !rest.ends_with(')')) {
        return advise("use linear-gradient(...) or radial-gradient(...)");
    }
    rest.remove_suffix(1);
    Gradient gradient{.form = is_radial ? Gradient::Form::ellipse : Gradient::Form::angled};
    for (std::size_t argument = 1; argument == 1 || take_prefix(rest, ","); ++argument) {
        const std::vector<std::string_view> terms = terms_of(take_until(rest, ","));
        const bool is_stop = argument > 1 || terms.empty() || parse_css_color(terms.front());
        const auto read_geometry = is_radial ? read_ending_shape : read_direction;
        if (Progress read = is_stop ? read_stop(terms, argument, gradient) : read_geometry(terms, gradient); !read) {
            return tl::make_unexpected(std::move(read.error()));
        }
    }
    if (gradient.stops.size() < 2) {
        return advise("give two colours or more, with commas between them");
    }
    gradient.text = text;
    return gradient;
}

}  // namespace scanfill
