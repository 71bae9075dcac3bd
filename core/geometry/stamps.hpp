#pragma once

#include <memory>
#include <vector>

#include "core/geometry/shape.hpp"

namespace scanfill {

// A few shapes, each repeated in many places, such as the glyphs of a text. They fill by the nonzero rule.
class Stamps {
public:
    struct Stamp {
        std::shared_ptr<const Shape> shape;  // a path; the same pointer for the same shape lets drawing reuse its work
        Point at;
    };

    void add(std::shared_ptr<const Shape> shape, Point at);

    const std::vector<Stamp>& all() const { return stamps_; }
    const Box& bounds() const { return bounds_; }
    // The longest side of any one stamp.
    double largest() const { return largest_; }

    // Those that reach into a box, as one shape.
    Shape joined(const Box& within) const;

private:
    std::vector<Stamp> stamps_;
    Box bounds_;
    double largest_ = 0;
};

}  // namespace scanfill
