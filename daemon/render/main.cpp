// What `scanfill render` runs.
#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <exception>

#include "core/raster/crew.hpp"
#include "core/raster/simd.hpp"
#include "core/scene/stage.hpp"
#include "daemon/render/frame.hpp"
#include "daemon/render/frame_timing.hpp"
#include "daemon/render/render_options.hpp"
#include "daemon/render/scene_input.hpp"

namespace scanfill {
namespace {

Attempt<> apply_simd_cap() {
    const char* name = std::getenv("SCANFILL_SIMD");
    if (name == nullptr || *name == '\0') return {};
    if (const auto capped = cap_simd(name); !capped) return fail(ExitStatus::usage, "SCANFILL_SIMD: " + capped.error());
    return {};
}

Attempt<ExitStatus> render_file(const RenderOptions& options) {
    auto scene = read_scene_file(options.scene_file);
    if (!scene) {
        std::fputs(scene.error().c_str(), stderr);
        return ExitStatus::refused;
    }
    Stage stage(options.size);
    stage.show(std::move(*scene));
    const Frame frame(options.size);
    const Damage whole = Damage::whole(options.size);
    Crew crew(options.threads);
    const auto draw = [&] { stage.draw(whole, frame.surface(), crew); };

    draw();
    if (options.bench_frames > 0) {
        const FrameTimes times = time_frames(options.bench_frames, draw);
        fmt::print("{{\"best_ms\":{:.6f},\"median_ms\":{:.6f},\"simd\":\"{}\"}}\n", times.best_ms, times.median_ms,
                   simd_name());
    }
    if (options.output.empty()) return ExitStatus::done;
    return frame.save_png(options.output).map([] { return ExitStatus::done; });
}

}  // namespace
}  // namespace scanfill

int main(int argc, char** argv) {
    using namespace scanfill;
    const auto options = read_render_options(argc, argv);
    if (!options) return static_cast<int>(options.error());
    try {
        return conclude(apply_simd_cap().and_then([&] { return render_file(*options); }));
    } catch (const std::exception& error) {  // out of memory or threads
        return conclude(fail(ExitStatus::refused, std::string("cannot render: ") + error.what()));
    }
}
