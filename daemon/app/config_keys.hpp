// The one table of settings. The config file and the flags both go through it.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "core/protocol/values.hpp"
#include "daemon/app/config.hpp"

namespace scanfill {

// Where a key stands in the file. The last two can be repeated, as [output.NAME] and [device.NAME].
enum class Section : std::uint8_t { top, display, input, limits, output, device };

// What a key writes to. Keys of `output` and `device` need the entry of their section.
struct ConfigTarget {
    Config* config = nullptr;
    OutputSettings* output = nullptr;
    InputDeviceSettings* device = nullptr;
};

struct ConfigKey {
    Section section = Section::top;
    std::string_view name;
    // A refusal names the key, the value and what would do.
    std::function<Result<void>(const ConfigTarget&, const Written&)> set;
};

std::span<const ConfigKey> config_keys();

// In any letter case. Null if the section has no such key.
const ConfigKey* find_config_key(Section section, std::string_view name);

// Sets a key over whatever the file said of it, for each screen that it named too.
Result<void> override_key(Config& config, const ConfigKey& key, std::string_view text);

}  // namespace scanfill
