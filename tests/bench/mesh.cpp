// Times a mesh of about 70,000 faces as it turns, beside Mesa where that is installed.
#include <fmt/core.h>

#include <chrono>
#include <fstream>
#include <sstream>

#include "core/content/mesh.hpp"
#include "core/protocol/scene_file.hpp"
#include "core/scene/content/image.hpp"
#include "core/scene/content/mesh.hpp"
#include "core/scene/content/mesh_attributes.hpp"
#include "core/scene/stage.hpp"
#include "daemon/render/frame.hpp"

#ifdef HAVE_OSMESA
#include <GL/osmesa.h>
#endif

namespace scanfill {
namespace {

constexpr Size full_hd{1920, 1080};
constexpr int turn_steps = 90;

// Cuts each triangle into four, and then some into three, until there are enough.
std::string subdivided_obj(const Mesh& mesh) {
    constexpr std::size_t wanted = 70'000;
    using Triangle = std::array<Point3, 3>;
    std::vector<Triangle> all;
    for (const Mesh::Face& face : mesh.faces) {
        const auto corner = [&](std::size_t i) { return mesh.vertices[mesh.ring(face)[i]]; };
        for (std::size_t i = 2; i < face.count; ++i) all.push_back({corner(0), corner(i - 1), corner(i)});
    }
    while (4 * all.size() <= wanted) {
        for (const auto& [a, b, c] : std::exchange(all, {})) {
            const Triangle mid{(a + b) * 0.5, (b + c) * 0.5, (c + a) * 0.5};
            all.insert(all.end(), {{a, mid[0], mid[2]}, {b, mid[1], mid[0]}, {c, mid[2], mid[1]}, mid});
        }
    }
    // Cutting at the centre leaves the edges shared.
    for (std::size_t i = 0; all.size() < wanted; ++i) {
        const auto [a, b, c] = all[i];
        const Point3 centre = (a + b + c) * (1.0 / 3);
        all[i] = {a, b, centre};
        all.insert(all.end(), {{b, c, centre}, {c, a, centre}});
    }
    std::string text;
    for (const Triangle& triangle : all) {
        for (const Point3 at : triangle) text += fmt::format("v {} {} {}\n", at.x, at.y, at.z);
        text += "f -3 -2 -1\n";
    }
    return text;
}

// The median over a whole turn.
void time_turn(std::string_view name, const auto& draw) {
    std::vector<double> times;
    for (int step = 0; step < turn_steps; ++step) {
        const auto start = std::chrono::steady_clock::now();
        draw(360.0 * step / turn_steps);
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(times);
    fmt::print("  {:<44}{:7.1f} ms\n", name, times[turn_steps / 2]);
}

void time_scanfill(const std::string& obj, std::string_view attributes) {
    const auto load = [&](const PictureOrder& order) { return mesh_content(order.src, obj, {}); };
    Scene scene =
        load_scene(fmt::format("mesh 0 0 1920 1080 m id=m pitch=20 {}", attributes), {}, full_hd, load).value();
    const Slot slot = scene.find("m").value_or(root_slot);
    const Frame frame(full_hd);
    Stage stage(full_hd);
    Crew crew(2);
    time_turn(fmt::format("scanfill {}", attributes), [&](double yaw) {
        Node node = *scene.entry(slot).node;
        node.settings.set(attr::yaw, yaw);
        scene.replace(slot, std::move(node));
        stage.draw(stage.show(scene.fork()), frame.surface(), crew);
    });
}

#ifdef HAVE_OSMESA
void time_mesa(const Mesh& mesh) {
    setenv("LP_NUM_THREADS", "2", 1);
    const Frame frame(full_hd);
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_BGRA, 24, 0, 0, nullptr);
    if (OSMesaMakeCurrent(context, frame.surface().pixels, GL_UNSIGNED_BYTE, full_hd.width, full_hd.height) == 0)
        return;
    // Flat shading takes a triangle's colour from its last vertex, so the vertices can be shared.
    std::vector<float> vertices;
    for (const Point3 at : mesh.vertices) {
        for (const double number : {at.x, at.y, at.z}) vertices.push_back(static_cast<float>(number));
    }
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_NORMAL_ARRAY);
    glVertexPointer(3, GL_FLOAT, 0, vertices.data());
    glNormalPointer(GL_FLOAT, 0, vertices.data());
    glShadeModel(GL_FLAT);
    for (const GLenum feature : {GL_DEPTH_TEST, GL_LIGHTING, GL_LIGHT0}) glEnable(feature);
    if (mesh.is_solid) glEnable(GL_CULL_FACE);
    glMatrixMode(GL_PROJECTION);
    glOrtho(-16.0 / 9, 16.0 / 9, -1, 1, -1, 1);
    glMatrixMode(GL_MODELVIEW);
    time_turn(fmt::format("{:.8}, not antialiased", reinterpret_cast<const char*>(glGetString(GL_RENDERER))),
              [&](double yaw) {
                  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
                  glLoadIdentity();
                  glRotated(20, 1, 0, 0);
                  glRotated(yaw, 0, 1, 0);
                  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(mesh.corners.size()), GL_UNSIGNED_INT,
                                 mesh.corners.data());
                  glFinish();
              });
    OSMesaDestroyContext(context);
}
#endif

void time_mesh(const std::string& path) {
    std::stringstream bytes;
    bytes << std::ifstream(path).rdbuf();
    const std::string obj = subdivided_obj(Mesh(read_mesh_file(bytes.str(), Limits().points).value()));
    const Mesh mesh(read_mesh_file(obj, Limits().points).value());
    fmt::print("{}, {} faces, {}: median frame at 1920x1080 on two threads\n", path.substr(path.rfind('/') + 1),
               mesh.faces.size(), mesh.is_solid ? "closed" : "open");
    for (const char* const attributes : {"mode=solid", "antialias=off", "mode=hidden-line", "mode=wire"})
        time_scanfill(obj, attributes);
#ifdef HAVE_OSMESA
    time_mesa(mesh);
#endif
}

}  // namespace
}  // namespace scanfill

int main() {  // NOLINT(bugprone-exception-escape): a corpus without its meshes should stop the run
    const char* const corpus = std::getenv("SCANFILL_CORPUS");
    if (corpus == nullptr) {
        fmt::print("meshes skipped: SCANFILL_CORPUS is not set\n");
        return 0;
    }
    for (const char* const name : {"spot_control_mesh.obj", "teapot.obj"})
        scanfill::time_mesh(fmt::format("{}/meshes/{}", corpus, name));
}
