#include "daemon/app/options.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstdlib>

#include "core/protocol/screen_size.hpp"

namespace scanfill {
namespace {

constexpr int wrong_usage = 2;

std::string variable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

// A system service has no runtime folder of its own, and root's daemon is the machine's.
std::string default_socket() {
    if (std::string named = variable("SCANFILL_SOCKET"); !named.empty()) return named;
    const std::string runtime = variable("XDG_RUNTIME_DIR");
    return (runtime.empty() || geteuid() == 0 ? "/run" : runtime) + "/scanfill/socket";
}

}  // namespace

tl::expected<Options, int> parse_options(int argc, const char* const* argv) {
    Options options;
    CLI::App app("Owns a screen, and draws on it what clients send to its socket.", "scanfilld");
    app.set_version_flag("--version", "scanfilld " SCANFILL_VERSION);
    app.add_option("--socket", options.socket, "Where to listen (default: " + default_socket() + ")")
        ->type_name("PATH");

    std::string backend = "auto";
    app.add_option("--backend", backend, "What to draw on; headless is a screen in memory (default: auto)")
        ->transform(CLI::IsMember({"auto", "drm", "headless"}, CLI::ignore_case));
    app.add_option("--device", options.device, "The card to use (default: the first with a screen)")->type_name("PATH");

    const auto set_size = [&](const std::string& text) {
        const Result<Size> size = parse_screen_size(text);
        if (!size) throw CLI::ValidationError("--size", size.error().message);
        options.mode.size = *size;
    };
    app.add_option_function<std::string>("--size", set_size, "Pixels (default: the screen's own; headless 1920x1080)")
        ->type_name("WxH");

    const auto set_refresh = [&](double hz) {
        if (!(hz == 0 || (hz >= 0.01 && hz <= 1000))) {
            throw CLI::ValidationError("--refresh", "give a rate from 0.01 to 1000, or 0");
        }
        options.mode.refresh = hz;
    };
    app.add_option_function<double>("--refresh", set_refresh,
                                    "Frames a second (default: the screen's own; headless 60, where 0 is unpaced)")
        ->type_name("HZ");
    app.add_option("--threads", options.threads, "Threads that draw (default: 0, one for each core)")
        ->check(CLI::Range(0, 256));

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return tl::unexpected(app.exit(error) == 0 ? 0 : wrong_usage);
    }
    if (options.socket.empty()) options.socket = default_socket();
    if (backend != "auto") options.backend = backend == "drm" ? Backend::drm : Backend::headless;
    return options;
}

}  // namespace scanfill
