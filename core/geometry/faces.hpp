#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry/outline.hpp"

namespace scanfill {

// The depth of a flat face at each point of the picture. Larger is nearer.
struct DepthPlane {
    Point slope;
    double at_origin = 0;

    constexpr double at(Point point) const { return dot(slope, point) + at_origin; }
};

// Flat faces that hide one another, as they are projected onto the picture. Of two at the same depth, the later shows.
struct Faces {
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Face {
        DepthPlane plane;
        std::uint32_t pixel = 0;  // premultiplied 0xAARRGGBB; even a transparent face hides those behind it
        FillRule rule = FillRule::nonzero;
    };

    // The edges of each face form closed rings. Two faces that share an edge may list it once, which halves the work.
    struct Edge {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        std::uint32_t forward = none;   // the face whose ring runs along it
        std::uint32_t backward = none;  // the face whose ring runs against it
    };

    std::vector<Point> points;
    std::vector<Edge> edges;
    std::vector<Face> faces;
    Box bounds;  // of the points
    // Each face is this much nearer than the one before, which settles ties: about 1e-12 of the size of the depths.
    double lift = 1e-10;

    // Adds a face with edges of its own.
    void add(const Outline& outline, const Face& face);
};

}  // namespace scanfill
