#include "core/content/mesh_view.hpp"

#include <array>

#include "core/color/bitmap.hpp"
#include "core/geometry/transform.hpp"

namespace scanfill {
namespace {

// From above the viewer's left shoulder.
constexpr Point3 towards_light{-2.0 / 7, 3.0 / 7, 6.0 / 7};
constexpr double ambient_light = 0.25;
// A line lies so many of its widths in front of its edge, or the faces beside it would cover half of it.
constexpr double line_lead = 1.5;

void turn_axes(double& first, double& second, double degrees) {
    const Point turned = Transform::rotation(degrees)(Point{first, second});
    first = turned.x;
    second = turned.y;
}

Point3 turned_by(const Camera& camera, Point3 point) {
    turn_axes(point.z, point.x, camera.yaw);
    turn_axes(point.y, point.z, camera.pitch);
    turn_axes(point.y, point.x, camera.roll);
    return point;
}

Color lit(Color color, double light) {
    const auto share = static_cast<unsigned>(65536 * (ambient_light + (1 - ambient_light) * std::max(light, 0.0)));
    const auto dim = [share](unsigned channel) { return static_cast<std::uint8_t>((channel * share + 32768) >> 16U); };
    return {dim(color.red), dim(color.green), dim(color.blue), color.alpha};
}

}  // namespace

MeshView::MeshView(const Mesh& mesh, const Camera& camera) : mesh_(&mesh) {
    const Point3 x_axis = turned_by(camera, {1, 0, 0});
    const Point3 y_axis = turned_by(camera, {0, 1, 0});
    const Point3 z_axis = turned_by(camera, {0, 0, 1});
    light_ = {dot(x_axis, towards_light), dot(y_axis, towards_light), dot(z_axis, towards_light)};
    // The eye is where the sphere just fills the angle of view: 1 / sine radii from the centre.
    const auto [cosine, sine] = Transform::rotation(camera.fov / 2).x_axis;
    const double scale = cosine * std::min(camera.box.width(), camera.box.height()) / 2;
    const Point centre = camera.box.centre();
    depth_size_ = scale / (1 - sine);
    placed_.reserve(mesh.vertices.size());
    for (const Point3 vertex : mesh.vertices) {
        const Point3 at = x_axis * vertex.x + y_axis * vertex.y + z_axis * vertex.z;
        // This depth is affine in 1 / distance, so a flat face stays flat.
        const double size = scale / (1 - sine * at.z);
        placed_.push_back({centre.x + at.x * size, centre.y - at.y * size, at.z * size});
    }
}

std::optional<MeshView::SeenFace> MeshView::see(const Mesh::Face& face, Color fill, bool is_shaded) const {
    const std::span<const std::uint32_t> ring = mesh_->ring(face);
    const auto corner = [&](std::size_t i) { return placed_[ring[i]]; };
    const Point3 normal =
        ring.size() == 3 ? cross(corner(1) - corner(0), corner(2) - corner(0)) : newell_normal(ring.size(), corner);
    const bool is_front = normal.z < 0;  // as y runs down
    if (!is_front && mesh_->is_solid) return std::nullopt;
    const std::optional<DepthPlane> plane = plane_through(placed_[ring[0]], normal);
    if (!plane) return std::nullopt;
    return SeenFace{*plane, is_shaded ? lit(fill, (is_front ? 1 : -1) * dot(face.normal, light_)) : fill};
}

[[gnu::flatten]] Faces MeshView::faces(Color fill, bool is_shaded, Color line_color, double line_width) const {
    Faces result;
    result.lift = 1e-12 * depth_size_;
    result.points.reserve(placed_.size());
    for (const Point3 at : placed_) result.bounds.add(result.points.emplace_back(Point{at.x, at.y}));

    std::vector<std::uint32_t> numbers(mesh_->faces.size(), Faces::none);
    result.faces.reserve(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::optional<SeenFace> seen = see(mesh_->faces[i], fill, is_shaded);
        if (!seen) continue;
        numbers[i] = static_cast<std::uint32_t>(result.faces.size());
        result.faces.push_back({seen->plane, premultiplied_pixel(seen->color)});
    }
    const auto number_of = [&](std::uint32_t face) { return face == Faces::none ? face : numbers[face]; };
    result.edges.reserve(mesh_->edges.size());
    for (const Faces::Edge& edge : mesh_->edges) {
        const Faces::Edge seen{edge.from, edge.to, number_of(edge.forward), number_of(edge.backward)};
        if (seen.forward != seen.backward) result.edges.push_back(seen);
        if (line_width == 0) continue;
        // A sheet that is seen edge on still has its lines, and a silhouette may run across a bent polygon.
        const bool is_hidden = mesh_->is_solid && seen.forward == seen.backward;
        const bool is_rim = seen.forward == Faces::none || seen.backward == Faces::none;
        if (!is_hidden && (is_rim || is_drawn(edge))) add_line(result, edge, line_color, line_width);
    }
    return result;
}

Outline MeshView::wires() const {
    Outline outline;
    for (const Faces::Edge& edge : mesh_->edges) {
        if (!is_drawn(edge)) continue;
        outline.points.push_back(point(edge.from));
        outline.points.push_back(point(edge.to));
        outline.end_contour(false);
    }
    return outline;
}

bool MeshView::is_drawn(const Faces::Edge& edge) const {
    return edge.forward == Faces::none || edge.backward == Faces::none ||
           mesh_->faces[edge.forward].polygon != mesh_->faces[edge.backward].polygon;
}

void MeshView::add_line(Faces& faces, const Faces::Edge& edge, Color color, double width) const {
    const Point from = point(edge.from);
    const Point to = point(edge.to);
    const double span = length(to - from);
    if (span < 1e-6 * width) return;
    const Point across = Point{from.y - to.y, to.x - from.x} * (width / 2 / span);
    const Point slope = (to - from) * ((placed_[edge.to].z - placed_[edge.from].z) / span / span);
    const auto face = static_cast<std::uint32_t>(faces.faces.size());
    const auto first = static_cast<std::uint32_t>(faces.points.size());
    faces.faces.push_back(
        {{slope, placed_[edge.from].z - dot(slope, from) + line_lead * width}, premultiplied_pixel(color)});
    const std::array corners{from + across, to + across, to - across, from - across};
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
        faces.bounds.add(faces.points.emplace_back(corners[i]));
        faces.edges.push_back({first + i, first + (i + 1) % 4, face});
    }
}

}  // namespace scanfill
