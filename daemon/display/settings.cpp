#include "daemon/display/settings.hpp"

#include <strings.h>

namespace scanfill {
namespace {

void lay_over(OutputSettings& merged, const OutputSettings& entry) {
    const auto take = [&](auto... members) {
        ((merged.*members = entry.*members ? entry.*members : merged.*members), ...);
    };
    take(&OutputSettings::enabled, &OutputSettings::size, &OutputSettings::refresh, &OutputSettings::format,
         &OutputSettings::rotation, &OutputSettings::crtc, &OutputSettings::position);
}

}  // namespace

OutputSettings DisplaySettings::for_output(std::string_view name) const {
    OutputSettings merged{.name = std::string(name)};
    for (const char* const wanted : {"", merged.name.c_str()}) {
        for (const OutputSettings& entry : outputs) {
            if (strcasecmp(entry.name.c_str(), wanted) == 0) lay_over(merged, entry);
        }
    }
    return merged;
}

}  // namespace scanfill
