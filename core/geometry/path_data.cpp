#include "core/geometry/path_data.hpp"

#include <fmt/core.h>

#include <charconv>
#include <optional>

#include "core/geometry/transform.hpp"

namespace scanfill {
namespace {

constexpr double largest_path_number = 1e9;
// Radii grow to span their arc's ends, and lopsided ones can grow without bound.
constexpr double largest_grown_radius = 1e12;

// An arc as SVG gives it, but for its ends.
struct ArcChoice {
    Point radii;
    double degrees = 0;
    bool is_large = false;
    bool is_clockwise = false;
};

// Works where the ellipse is a circle. Neither radius is zero and the ends differ.
Arc arc_between(Point from, Point to, const ArcChoice& choice) {
    const Transform turn = Transform::rotation(choice.degrees);
    const Point back = (from - to) * 0.5;
    const Point half{dot(back, turn.x_axis) / choice.radii.x, dot(back, turn.y_axis) / choice.radii.y};
    const double span = std::hypot(half.x, half.y);
    const double sine = std::min(span, 1.0);
    const double cosine = std::sqrt(1 - sine * sine) * (choice.is_large ? -1 : 1);
    const double way = choice.is_clockwise ? 1 : -1;
    const Point along = half * (1 / span);
    const Point start = along * sine + Point{-along.y, along.x} * (cosine * way);
    const double growth = std::max(span, 1.0);
    const Transform ellipse = turn * Transform::scaling(choice.radii.x * growth, choice.radii.y * growth);
    const Point u = ellipse.vector(start);
    return {from - u, u, ellipse.vector(Point{-start.y, start.x} * way), 2 * std::atan2(sine, cosine)};
}

class PathDataReader {
public:
    explicit PathDataReader(std::string_view text) : text_(text) {}

    tl::expected<Path, PathDataError> read(std::size_t most_points) {
        skip_spaces();
        if (at_ < text_.size() && next() != 'M' && next() != 'm') fail("M to start the path");
        for (std::size_t points = 0; at_ < text_.size() && !error_;) {
            read_command();
            if (command_ != 'Z' && ++points > most_points) {
                error_ = {fmt::format("path data has more than {} points", most_points), true};
            }
        }
        if (error_) return tl::unexpected(std::move(*error_));
        return std::move(path_);
    }

private:
    char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    bool at_number() const {
        return (next() >= '0' && next() <= '9') || next() == '.' || next() == '-' || next() == '+';
    }
    void skip_spaces() {
        while (next() == ' ' || (next() >= '\t' && next() <= '\r')) ++at_;
    }
    void skip_separator() {
        skip_spaces();
        if (next() != ',') return;
        ++at_;
        skip_spaces();
    }

    // Only the first failure is kept, so reading need not stop at once.
    void fail(std::string_view wanted) {
        if (error_) return;
        const std::string_view rest = text_.substr(at_, 12);
        const auto printable = std::ranges::find_if(rest, [](char c) { return c < ' ' || c > '~' || c == '"'; });
        const std::string_view shown(rest.begin(), printable);
        const std::string found = rest.empty()    ? ", where it ends"
                                  : shown.empty() ? ""
                                                  : fmt::format(", not \"{}\"", shown);
        error_ = {fmt::format("path data needs {} at character {}{}", wanted, at_ + 1, found)};
    }

    double number() {
        const char* const first = text_.data() + at_ + (next() == '+' && !text_.substr(at_).starts_with("+-") ? 1 : 0);
        double value = 0;
        const auto [stop, error] = std::from_chars(first, text_.data() + text_.size(), value);
        const bool underflows = error == std::errc::result_out_of_range && std::find(first + 1, stop, '-') != stop;
        if (error == std::errc::invalid_argument) {
            fail("a number");
        } else if ((error != std::errc{} && !underflows) || !(std::abs(value) <= largest_path_number)) {
            fail("a finite number of at most 1e9");
        } else {
            at_ = stop - text_.data();
            skip_separator();
        }
        return error_ ? 0 : value;
    }

    // One character, so that it needs no separator.
    bool flag() {
        const char digit = next();
        if (digit == '0' || digit == '1') {
            ++at_;
            skip_separator();
        } else {
            fail("an arc flag, 0 or 1,");
        }
        return digit == '1';
    }

    Point origin() const { return is_relative_ ? here_ : Point{}; }
    Point point() { return origin() + Point{number(), number()}; }

    void read_command() {
        const char previous = command_;
        if (at_number() && previous != 'Z') {
            if (previous == 'M') command_ = 'L';
        } else {
            is_relative_ = next() >= 'a';
            command_ = static_cast<char>(is_relative_ ? next() - 'a' + 'A' : next());
            if (std::string_view("MLHVCSQTAZ").find(command_) == std::string_view::npos) {
                fail("a command, one of MLHVCSQTAZ,");
                return;
            }
            ++at_;
            skip_separator();
        }
        if (previous == 'Z' && command_ == 'Z') return;
        if (previous == 'Z' && command_ != 'M') path_.move_to(start_);
        const Point mirrored = here_ * 2 - control_;
        switch (command_) {
            case 'M': path_.move_to(here_ = start_ = point()); break;
            case 'L': line(point()); break;
            case 'H': line({origin().x + number(), here_.y}); break;
            case 'V': line({here_.x, origin().y + number()}); break;
            case 'C': cubic(point()); break;
            case 'S': cubic(previous == 'C' || previous == 'S' ? mirrored : here_); break;
            case 'Q': quadratic(point()); break;
            case 'T': quadratic(previous == 'Q' || previous == 'T' ? mirrored : here_); break;
            case 'A': arc(); break;
            default: path_.close(); here_ = start_;
        }
    }

    void line(Point to) { path_.line_to(here_ = to); }

    void cubic(Point first_control) {
        control_ = point();
        here_ = point();
        path_.cubic_to(first_control, control_, here_);
    }

    void quadratic(Point control) {
        const Point to = point();
        path_.cubic_to(lerp(here_, control, 2.0 / 3), lerp(to, control, 2.0 / 3), to);
        control_ = control;
        here_ = to;
    }

    void arc() {
        const std::size_t first_character = at_;
        const ArcChoice choice{{std::abs(number()), std::abs(number())}, number(), flag(), flag()};
        const Point to = point();
        if (choice.radii.x == 0 || choice.radii.y == 0 || length(to - here_) == 0) {
            line(to);
            return;
        }
        const Arc curve = arc_between(here_, to, choice);
        if (!(length(curve.u) + length(curve.v) <= largest_grown_radius)) {
            at_ = first_character;
            fail("radii nearer to the size of their arc");
        }
        path_.arc_to(curve, here_ = to);
    }

    std::string_view text_;
    std::size_t at_ = 0;
    char command_ = 0;  // in upper case
    bool is_relative_ = false;
    Point here_;
    Point start_;
    Point control_;  // the last one of the last curve
    Path path_;
    std::optional<PathDataError> error_;
};

}  // namespace

tl::expected<Path, PathDataError> parse_path_data(std::string_view text, std::size_t most_points) {
    return PathDataReader(text).read(most_points);
}

}  // namespace scanfill
