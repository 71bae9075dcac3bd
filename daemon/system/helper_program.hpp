#pragma once

#include <unistd.h>

#include <array>
#include <climits>
#include <string>

namespace scanfill {

// The path of one of our own programs: beside the running one if it is there, else where it is installed.
inline std::string helper_program(const std::string& name) {
    std::array<char, PATH_MAX> own_path{};
    if (readlink("/proc/self/exe", own_path.data(), own_path.size() - 1) < 0) return "/proc/self/exe/../" + name;
    std::string folder = own_path.data();
    folder.resize(folder.rfind('/') + 1);
    const std::string beside = folder + name;
    return access(beside.c_str(), F_OK) == 0 ? beside : folder + SCANFILL_BIN_TO_LIBEXEC "/" + name;
}

}  // namespace scanfill
