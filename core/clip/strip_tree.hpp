#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/clip/crossing.hpp"
#include "core/geometry/outline.hpp"

namespace scanfill {

// Winding numbers, or a change in them.
struct Windings {
    int subject = 0;
    int clip = 0;

    friend constexpr bool operator==(Windings, Windings) = default;
    friend constexpr Windings operator+(Windings a, Windings b) { return {a.subject + b.subject, a.clip + b.clip}; }
    friend constexpr Windings operator*(Windings a, int factor) { return {a.subject * factor, a.clip * factor}; }
};

// An edge of either polygon. It has some length.
struct RingEdge : Chord {
    std::uint32_t next = 0;  // the edge that starts where it ends
    bool of_clip = false;

    // From its left side to its right.
    constexpr Windings rise() const { return of_clip ? Windings{0, 1} : Windings{1, 0}; }
};

// The edges of both polygons, halved again and again: first into sets of rings, then into runs of one ring. Each part
// has an upright box and a slanted strip round it. The strips keep long spikes and hatching apart, where boxes overlap.
// For one thread.
class StripTree {
public:
    // Takes two edges by their index, and says whether to go on.
    using PairVisitor = std::function<bool(std::uint32_t, std::uint32_t)>;

    StripTree(const Outline& subject, const Outline& clip);

    std::span<const RingEdge> edges() const { return edges_; }
    // Visits each pair of edges that may meet, once. False if it was stopped, or the steps passed `most_steps`.
    bool visit_near_pairs(const PairVisitor& visit, Predicates& predicates, std::size_t most_steps) const;
    // Just to the left of the point.
    Windings windings_beside(Point point, Predicates& predicates) const;

private:
    struct Ring {
        std::span<const Point> points;
        Point centre;
        bool of_clip = false;
    };

    struct Strip {
        Point centre;
        Point axis;  // of length 1
        double half_length = 0;
        double half_width = 0;

        bool is_beside(const Strip& other) const;
    };

    struct Branch {
        Box box;
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        std::uint32_t second = 0;         // its second half, or 0 in a leaf; the first half follows it
        mutable std::uint32_t strip = 0;  // its place in `strips_`, from 1; 0 until it is needed
        bool is_run = true;               // of one ring, rather than several whole rings
        bool is_monotone = false;         // a run that never turns back, and so cannot meet itself
    };

    struct PairSearch;

    void add_rings(std::span<Ring> rings);
    void add_run(std::uint32_t begin, std::uint32_t end);
    void enclose(std::size_t index);
    Strip strip_of(const Branch& branch) const;
    Windings windings_from(std::uint32_t index, Point point, Predicates& predicates) const;

    std::vector<RingEdge> edges_;
    std::vector<Branch> branches_;
    mutable std::vector<Strip> strips_;
};

}  // namespace scanfill
