// Draws a scene file with another library, and times it as `scanfill render --bench` times ours.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstring>
#include <map>

#include "daemon/render/frame.hpp"
#include "daemon/render/frame_timing.hpp"
#include "daemon/render/scene_input.hpp"
#include "tests/bench/painter.hpp"
#include "tests/bench/sign_painter.hpp"

namespace scanfill::bench {
namespace {

constexpr Size screen_size{1920, 1080};

using Peer = std::vector<Mode> (*)(const Drawing&, const Surface&);

std::map<std::string, Peer> all_peers() {
    std::map<std::string, Peer> peers{{"cairo", cairo_modes}};
#ifdef HAVE_BLEND2D
    peers["blend2d"] = blend2d_modes;
#endif
    return peers;
}

// The frame is left as the fastest mode draws it.
void time_modes(const std::vector<Mode>& modes, const Frame& frame, int frames) {
    const Mode* fastest = nullptr;
    FrameTimes best;
    for (const Mode& mode : modes) {
        if (mode.warms_up) mode.painter->draw();
        const FrameTimes times = time_frames(frames, [&] { mode.painter->draw(); });
        if (fastest == nullptr || times.best_ms < best.best_ms) {
            fastest = &mode;
            best = times;
        }
    }
    const Frame screen(frame.size());
    const auto copy = [&] { std::memcpy(screen.surface().pixels, frame.surface().pixels, frame.byte_count()); };
    const FrameTimes with_copy = time_frames(frames, [&] {
        fastest->painter->draw();
        copy();
    });
    constexpr int copies = 20;
    fmt::print(R"({{"best_ms":{:.6f},"median_ms":{:.6f},"with_copy_ms":{:.6f},"copy_ms":{:.6f},"mode":"{}"}})"
               "\n",
               best.best_ms, best.median_ms, with_copy.best_ms, time_frames(copies, copy).best_ms, fastest->name);
}

}  // namespace
}  // namespace scanfill::bench

int main(int argc, char** argv) {
    using namespace scanfill;
    const auto peers = bench::all_peers();
    std::string scene_file;
    std::string peer = "cairo";
    std::string output;
    int frames = 1;
    bool is_sign = false;
    CLI::App app("Draws a scene file with another library, and prints the times of its fastest mode as JSON.");
    app.add_option("FILE", scene_file, "The scene")->required();
    app.add_option("--peer", peer, "The library")->check(CLI::IsMember(peers));
    app.add_flag("--sign", is_sign, "The scene has text and pictures, for Cairo and Pango")->excludes("--peer");
    app.add_option("--bench", frames, "Frames to draw in each mode")->check(CLI::PositiveNumber);
    app.add_option("-o", output, "A PNG to write");
    std::string names;
    for (const auto& entry : peers) names += entry.first + ' ';
    app.set_version_flag("--list", names, "Print the libraries in this build");
    CLI11_PARSE(app, argc, argv);

    const Frame frame(bench::screen_size);
    if (is_sign) {
        bench::time_modes(bench::cairo_sign_modes(scene_file, frame.surface()), frame, frames);
    } else if (const auto scene = read_scene_file(scene_file, bench::screen_size)) {
        const bench::Drawing drawing = bench::drawing_of(*scene, frame.size());
        bench::time_modes(peers.at(peer)(drawing, frame.surface()), frame, frames);
    } else {
        fmt::print(stderr, "{}", scene.error());
        return static_cast<int>(ExitStatus::refused);
    }
    return conclude((output.empty() ? Attempt<>() : frame.save_png(output)).map([] { return ExitStatus::done; }));
}
