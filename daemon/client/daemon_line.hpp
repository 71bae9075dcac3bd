#pragma once

#include <cstdio>
#include <string_view>

namespace scanfill {

// A line from the daemon.
struct DaemonLine {
    enum class Kind { ok, error, event };

    Kind kind = Kind::ok;
    std::string_view text;  // the JSON, if any; of an error, the whole line

    static DaemonLine parse(std::string_view line) {
        if (line == "ok") return {Kind::ok, {}};
        if (line.starts_with("ok ")) return {Kind::ok, line.substr(3)};
        if (line.starts_with("event ")) return {Kind::event, line.substr(6)};
        return {Kind::error, line};
    }
};

// A line on standard output, or nothing if there is no JSON.
inline void print_json(std::string_view json) {
    if (json.empty()) return;
    std::fwrite(json.data(), 1, json.size(), stdout);
    std::fputc('\n', stdout);
}

}  // namespace scanfill
