#include "daemon/app/probe.hpp"

#include "daemon/display/drm_display.hpp"
#include "daemon/display/fbdev.hpp"
#include "daemon/input/probe.hpp"

namespace scanfill {
namespace {

// The report covers every kind of device, so it says which kind the settings pick.
std::string_view backend_in_words(const DisplaySettings& display) {
    switch (display.backend) {
        case Backend::drm: return "drm, so no framebuffer is used";
        case Backend::fbdev: return "fbdev, so no DRM card is used";
        case Backend::headless: return "headless, so every screen stays dark and the scene is drawn in memory";
        case Backend::automatic: break;
    }
    return display.device.empty() ? "auto, so a framebuffer is used only if no DRM screen lights"
                                  : "auto, on the device that is named";
}

}  // namespace

std::string probe_report(const Options& options) {
    const DisplaySettings& display = options.config.display;
    DisplaySettings for_cards = display;
    if (display.backend == Backend::fbdev || (display.backend != Backend::drm && names_framebuffer(display)))
        for_cards.device.clear();

    std::string report = "Config file: " + (options.config_path.empty() ? "none" : options.config_path);
    report.append("\nBackend: ").append(backend_in_words(display));
    report += "\n\nDRM\n" + probe_drm(for_cards);
    report += "\nFramebuffers\n" + probe_fbdev(display);
    report += "\nInput\n" + probe_input(options.config.input);
    return report;
}

}  // namespace scanfill
