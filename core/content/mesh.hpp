#pragma once

#include "core/content/mesh_file.hpp"

namespace scanfill {

// A file's polygons as flat faces that know their neighbours, scaled to fill the unit sphere.
struct Mesh {
    struct Face {
        std::uint32_t first = 0;  // of its corners
        std::uint32_t count = 0;
        std::uint32_t polygon = 0;  // which of the file's it is, or is part of
        Point3 normal;              // of length 1, or 0 with no area
    };

    explicit Mesh(const MeshFile& file);

    std::span<const std::uint32_t> ring(const Face& face) const { return {&corners[face.first], face.count}; }
    std::size_t bytes() const;

    std::vector<Point3> vertices;  // no two alike
    std::vector<std::uint32_t> corners;
    std::vector<Face> faces;
    std::vector<Faces::Edge> edges;
    // Each part is closed and wound outwards, so no face can be seen from behind.
    bool is_solid = false;
};

}  // namespace scanfill
