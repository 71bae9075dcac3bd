#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <csignal>
#include <cstdlib>

#include "core/raster/simd.hpp"
#include "daemon/app/host.hpp"
#include "daemon/app/options.hpp"
#include "daemon/display/drm_display.hpp"
#include "daemon/display/headless.hpp"

namespace scanfill {
namespace {

// A card can block, so it is opened on the render thread. Memory cannot, and failing to get it ends the daemon.
OsResult<Renderer::OpenDisplay> choose_display(const Options& options) {
    const DisplaySettings settings{.device = options.device,
                                   .outputs = {{.size = options.mode.size, .refresh = options.mode.refresh}}};
    if (options.backend != Backend::headless) return [settings] { return open_drm(settings); };
    return open_headless(settings).map(
        [](const std::shared_ptr<Display>& display) -> Renderer::OpenDisplay { return [display] { return display; }; });
}

int fail(std::string_view message, int status = EXIT_FAILURE) {
    spdlog::error("{}", message);
    return status;
}

int serve(const Options& options) {
    if (const char* const simd = std::getenv("SCANFILL_SIMD"); simd != nullptr && *simd != '\0') {
        if (const auto capped = cap_simd(simd); !capped) return fail("SCANFILL_SIMD: " + capped.error(), 2);
    }
    EventLoop loop;
    // The socket comes first, so that a second daemon is refused before it touches the screen.
    OsResult<Listener> listener = Listener::open(options.socket);
    if (!listener) return fail(listener.error().message);
    OsResult<Renderer::OpenDisplay> display = choose_display(options);
    if (!display) return fail(display.error().message);

    spdlog::info("listening on {}", options.socket);
    Host host(loop, std::move(*listener), std::move(*display), options.threads);
    loop.run();
    return EXIT_SUCCESS;
}

}  // namespace
}  // namespace scanfill

int main(int argc, char** argv) {
    const auto options = scanfill::parse_options(argc, argv);
    if (!options) return options.error();
    // A log reader that goes away must not take the picture with it.
    std::signal(SIGPIPE, SIG_IGN);
    spdlog::set_default_logger(spdlog::stderr_logger_mt("scanfilld"));
    spdlog::set_pattern("%n: %l: %v");
    try {
        return scanfill::serve(*options);
    } catch (const std::exception& error) {
        return scanfill::fail(error.what());
    }
}
