// Where straight edges meet. With a = A + t(B - A) and b = C + u(D - C), the two lines meet at
//     t = (C - A) x (D - C) / (B - A) x (D - C)        u = (A - C) x (B - A) / (D - C) x (B - A)
// and the edges cross if both lie between 0 and 1. Every sign here is exact: floating point answers when its error
// cannot change the answer, and ExactNumber when it could.
#pragma once

#include <cstddef>

#include "core/geometry/box.hpp"

namespace scanfill {

struct Chord {
    Point from;
    Point to;

    constexpr Point direction() const { return to - from; }
    constexpr Box box() const {
        return {std::min(from.x, to.x), std::min(from.y, to.y), std::max(from.x, to.x), std::max(from.y, to.y)};
    }
};

// From left to right, then from the top down.
constexpr bool comes_before(Point a, Point b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

constexpr bool is_in_order(const Chord& chord) {
    return comes_before(chord.from, chord.to);
}

// How far `parameter` may be from the truth, between 0 and 1.
inline constexpr double parameter_error = 1e-13;

// A cross product in floating point, and a bound on its error.
struct RoundedCross {
    double value;
    double error;

    RoundedCross(const Chord& a, const Chord& b) {
        const double left = a.direction().x * b.direction().y;
        const double right = a.direction().y * b.direction().x;
        value = left - right;
        // Each product bears three roundings and the difference one. The last term covers underflow.
        error = 4.5e-16 * (std::abs(left) + std::abs(right)) + 1e-300;
    }
};

// Answers questions about chords, and counts the work in the steps of a Budget.
class Predicates {
public:
    std::size_t steps() const { return steps_; }
    void count(std::size_t steps) { steps_ += steps; }

    // The sign of a x b: 1 if b heads to the right of a on the screen, and 0 if they are parallel.
    int turn(const Chord& a, const Chord& b) {
        const RoundedCross rounded(a, b);
        if (std::abs(rounded.value) > rounded.error) return rounded.value > 0 ? 1 : -1;
        return exact_turn(a, b);
    }
    // 1 to the right of the chord's line on the screen, -1 to the left, and 0 on it.
    int side(const Chord& chord, Point point) { return turn(chord, {chord.from, point}); }
    // Whether 0 < t < 1 and 0 < u < 1.
    bool cross_inside(const Chord& a, const Chord& b);
    // Whether the point is on the chord, and is neither of its ends.
    bool lies_inside(const Chord& chord, Point point);

    // The t at which `a` meets the line of `b`, which is not parallel to it. For u, swap them.
    double parameter(const Chord& a, const Chord& b);
    // The sign of t where `a` meets `first`, less t where it meets `second`. Always slow.
    int compare_parameters(const Chord& a, const Chord& first, const Chord& second);
    // Where two chords cross, rounded. It is within the box of each.
    Point crossing_point(const Chord& a, const Chord& b);

private:
    int exact_turn(const Chord& a, const Chord& b);

    std::size_t steps_ = 0;
};

}  // namespace scanfill
