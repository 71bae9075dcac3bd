#pragma once

#include <span>

#include "core/geometry/faces.hpp"
#include "core/geometry/transform.hpp"
#include "core/raster/arena.hpp"

namespace scanfill {

// One edge table for all the faces of a figure, filed by band. It lives in an arena, for one frame.
struct FaceTable {
    FaceTable(const Faces& source, const Transform& to_screen, Size screen, Arena& arena);

    // Indexes into the edges of the faces.
    std::span<const std::uint32_t> band(int index) const { return {edges + starts[index], edges + starts[index + 1]}; }

    const Faces* faces;
    Transform from_screen;
    const Point* points;  // on the screen
    const std::uint32_t* starts;
    const std::uint32_t* edges;
};

}  // namespace scanfill
