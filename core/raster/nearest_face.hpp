#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "core/geometry/faces.hpp"

namespace scanfill {

// Follows a scanline from left to right, and knows which of the faces that it is inside is the nearest. Depths are
// compared only where a face is entered or left, and where another's plane comes through the nearest one.
class NearestFace {
public:
    // Each face is left as often as it is entered, so a scanline ends as it began.
    void use(const Faces& faces) {
        faces_ = faces.faces.data();
        lift_ = faces.lift;
        flags_.resize(std::max(flags_.size(), faces.faces.size()));
    }

    // Where x = 0 lies among the faces, and the step to x = 1.
    void start_line(Point origin, Point step) {
        origin_ = origin;
        step_ = step;
    }

    // Crosses an edge that the ring of one face runs down, and that of another up. Either may be none.
    void cross(std::uint32_t down, std::uint32_t up, double x) {
        if (down != Faces::none && up != Faces::none && inside_.size() <= few_faces) {
            // Mostly, one neighbour takes the other's place.
            Flag& first = flags_[down];
            Flag& second = flags_[up];
            if (first.winding == second.winding - 1 && (first.winding + 1U) <= 1) {
                const std::uint32_t entered = second.winding == 1 ? down : up;
                first.place = second.place = flags_[down ^ up ^ entered].place;
                ++first.winding;
                --second.winding;
                describe(entered, inside_[first.place]);
                settled_ = false;
                return;
            }
        }
        if (down != Faces::none) toggle(down, 1, x);
        if (up != Faces::none) toggle(up, -1, x);
    }

    // Between two edges, calls `show(x, face)` for each face that is the nearest from some x on.
    template <class Show>
    void walk(double from, double to, const Show& show) {
        if (!settled_) {
            const Inside* const nearest = nearest_at(from);
            // Among a few faces, a look at the far end is quicker than keeping track of rivals.
            if (inside_.size() <= 1 || (inside_.size() <= few_faces && nearest == nearest_at(to)))
                return show(from, nearest->face);
            take_over(*nearest, from, show);
            settled_ = true;
        }
        while (rival_x_ < to) {
            // Faces in one plane come through together.
            Inside rival = rival_;
            for (const Inside& other : inside_) {
                if (other.slope > nearest_.slope && is_nearer(other, rival, rival_x_)) rival = other;
            }
            take_over(rival, std::max(rival_x_, from), show);
        }
    }

private:
    static constexpr std::size_t few_faces = 6;

    struct Flag {
        int winding = 0;
        std::uint32_t place = 0;  // in `inside_`
    };

    // A face's depth along the scanline.
    struct Inside {
        double at_zero;
        double slope;
        std::uint32_t face;
    };

    static constexpr Inside nothing{0, 0, Faces::none};

    void describe(std::uint32_t face, Inside& inside) const {
        inside.at_zero = faces_[face].plane.at(origin_) + lift_ * face;
        inside.slope = dot(faces_[face].plane.slope, step_);
        inside.face = face;
    }

    void toggle(std::uint32_t face, int direction, double x) {
        Flag& flag = flags_[face];
        const bool was_inside = is_inside(flag.winding, faces_[face].rule);
        flag.winding += direction;
        if (is_inside(flag.winding, faces_[face].rule) == was_inside) return;
        if (was_inside) {
            flags_[inside_.back().face].place = flag.place;
            inside_[flag.place] = inside_.back();
            inside_.pop_back();
            settled_ = settled_ && face != nearest_.face && face != rival_.face;
            return;
        }
        flag.place = static_cast<std::uint32_t>(inside_.size());
        describe(face, inside_.emplace_back());
        settled_ = settled_ && nearest_.face != Faces::none && !is_nearer(inside_.back(), nearest_, x);
        if (settled_) consider_rival(inside_.back(), x);
    }

    const Inside* nearest_at(double x) const {
        const Inside* nearest = &nothing;
        double depth = -std::numeric_limits<double>::infinity();
        for (const Inside& other : inside_) {
            const double other_depth = other.at_zero + other.slope * x;
            nearest = other_depth > depth ? &other : nearest;
            depth = std::max(depth, other_depth);
        }
        return nearest;
    }

    static double lead(const Inside& a, const Inside& b, double x) {
        return a.at_zero - b.at_zero + (a.slope - b.slope) * x;
    }

    static bool is_nearer(const Inside& a, const Inside& b, double x) { return lead(a, b, x) > 0; }

    // Each rival rises more steeply than the face that it overtakes, so a chain of them ends.
    void consider_rival(const Inside& other, double x) {
        if (other.slope <= nearest_.slope) return;
        const double gap = -lead(other, nearest_, x);
        if (const double meets = x + gap / (other.slope - nearest_.slope); meets < rival_x_) {
            rival_x_ = meets;
            rival_ = other;
        }
    }

    template <class Show>
    void take_over(Inside face, double x, const Show& show) {
        nearest_ = face;
        rival_.face = Faces::none;
        rival_x_ = std::numeric_limits<double>::infinity();
        for (const Inside& other : inside_) consider_rival(other, x);
        show(x, face.face);
    }

    const Faces::Face* faces_ = nullptr;
    double lift_ = 0;
    Point origin_;
    Point step_;
    std::vector<Flag> flags_;  // by face
    std::vector<Inside> inside_;
    bool settled_ = false;  // the three below are known
    Inside nearest_ = nothing;
    Inside rival_ = nothing;  // the first to come through it
    double rival_x_ = 0;
};

}  // namespace scanfill
