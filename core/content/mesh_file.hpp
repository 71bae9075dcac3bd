#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "core/geometry/space.hpp"

namespace scanfill {

// Polygons as a file lists them.
struct MeshFile {
    std::vector<Point3> vertices;        // finite
    std::vector<std::uint32_t> corners;  // indexes of vertices
    std::vector<std::uint32_t> ends;     // one past each polygon's last corner; each has three or more
};

struct MeshError {
    std::string message;  // to follow the file's name
    bool is_limit = false;
};

// Reads OBJ or STL, whichever the bytes are. It opens no other file. `most_points` bounds the vertices and the corners.
tl::expected<MeshFile, MeshError> read_mesh_file(std::string_view bytes, std::size_t most_points);

}  // namespace scanfill
