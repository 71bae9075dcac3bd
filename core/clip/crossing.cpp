#include "core/clip/crossing.hpp"

#include "core/clip/exact_number.hpp"

namespace scanfill {
namespace {

constexpr std::size_t steps_of_exact_cross = 60;

ExactNumber exact_cross(const Chord& a, const Chord& b) {
    const auto span = [](double from, double to) { return ExactNumber(to) - ExactNumber(from); };
    return span(a.from.x, a.to.x) * span(b.from.y, b.to.y) - span(a.from.y, a.to.y) * span(b.from.x, b.to.x);
}

// The common ways for a cross product to be 0, which no error bound can show.
bool is_plainly_parallel(const Chord& a, const Chord& b) {
    return (a.from == b.from && a.to == b.to) ||
           ((a.from.x == a.to.x || b.from.y == b.to.y) && (a.from.y == a.to.y || b.from.x == b.to.x));
}

// A parameter, kept as a fraction so that whole numbers can come out whole.
struct Quotient {
    double numerator;
    double denominator;
};

Quotient parameter_quotient(const Chord& a, const Chord& b, Predicates& predicates) {
    const Chord between{a.from, b.from};
    const RoundedCross numerator(between, b);
    const RoundedCross denominator(a, b);
    if (numerator.error + denominator.error < std::abs(denominator.value) * (parameter_error / 2)) {
        return {numerator.value, denominator.value};
    }
    predicates.count(2 * steps_of_exact_cross);
    return {ratio(exact_cross(between, b), exact_cross(a, b)), 1};
}

Point clamped_to(const Box& box, Point point) {
    return {std::clamp(point.x, box.left, box.right), std::clamp(point.y, box.top, box.bottom)};
}

}  // namespace

int Predicates::exact_turn(const Chord& a, const Chord& b) {
    if (is_plainly_parallel(a, b)) return 0;
    count(steps_of_exact_cross);
    return exact_cross(a, b).sign();
}

// A parameter is between 0 and 1 just when the chord's ends are on opposite sides of the other line.
bool Predicates::cross_inside(const Chord& a, const Chord& b) {
    return side(b, a.from) * side(b, a.to) < 0 && side(a, b.from) * side(a, b.to) < 0;
}

bool Predicates::lies_inside(const Chord& chord, Point point) {
    return point != chord.from && point != chord.to && chord.box().contains(Chord{point, point}.box()) &&
           side(chord, point) == 0;
}

double Predicates::parameter(const Chord& a, const Chord& b) {
    const Quotient t = parameter_quotient(a, b, *this);
    return t.numerator / t.denominator;
}

int Predicates::compare_parameters(const Chord& a, const Chord& first, const Chord& second) {
    count(4 * steps_of_exact_cross);
    const ExactNumber under_first = exact_cross(a, first);
    const ExactNumber under_second = exact_cross(a, second);
    const ExactNumber difference = exact_cross({a.from, first.from}, first) * under_second -
                                   exact_cross({a.from, second.from}, second) * under_first;
    return difference.sign() * under_first.sign() * under_second.sign();
}

Point Predicates::crossing_point(const Chord& a, const Chord& b) {
    // An error in the parameter moves the point less along the shorter chord.
    const bool a_is_shorter = dot(a.direction(), a.direction()) <= dot(b.direction(), b.direction());
    const Chord& along = a_is_shorter ? a : b;
    const Quotient t = parameter_quotient(along, a_is_shorter ? b : a, *this);
    const Point scaled = along.direction() * t.numerator;
    const Point point = along.from + Point{scaled.x / t.denominator, scaled.y / t.denominator};
    return clamped_to(a.box(), clamped_to(b.box(), point));
}

}  // namespace scanfill
