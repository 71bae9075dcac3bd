#pragma once

#include "core/color/color.hpp"
#include "core/content/mesh.hpp"

namespace scanfill {

// In degrees. The mesh has y up and z towards the viewer. It turns by yaw, then by pitch, then by roll.
struct Camera {
    Box box;  // which the unit sphere fits
    double yaw = 0;
    double pitch = 0;
    double roll = 0;
    double fov = 0;  // below 180
};

// A mesh as a camera sees it. The mesh must outlive it.
class MeshView {
public:
    struct SeenFace {
        DepthPlane plane;
        Color color;
    };

    MeshView(const Mesh& mesh, const Camera& camera);

    Point point(std::uint32_t vertex) const { return {placed_[vertex].x, placed_[vertex].y}; }
    // None if it is edge on, or at the back of a solid.
    std::optional<SeenFace> see(const Mesh::Face& face, Color fill, bool is_shaded) const;
    // With a width above 0, the edges of the file's polygons are thin faces too.
    Faces faces(Color fill, bool is_shaded, Color line_color, double line_width) const;
    // The edges of the file's polygons, hidden or not.
    Outline wires() const;

private:
    bool is_drawn(const Faces::Edge& edge) const;
    void add_line(Faces& faces, const Faces::Edge& edge, Color color, double width) const;

    const Mesh* mesh_;
    std::vector<Point3> placed_;
    Point3 light_;  // towards it, in the mesh's coordinates
    double depth_size_ = 0;
};

}  // namespace scanfill
