#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "daemon/client/failure.hpp"

namespace scanfill {

// All of a file, or of standard input for `-`.
Attempt<std::string> read_input_file(const std::string& path);

// Where the paths in that file start from. It ends with a slash.
std::string folder_of(const std::string& path);

// The faults of one scene file, as lines of FILE:LINE: cause. A file that is no scene at all is wrong on every line, so
// only the first few are spelt out.
class FaultList {
public:
    explicit FaultList(std::string path) : path_(std::move(path)) {}

    void add(std::size_t line, std::string_view cause);
    bool empty() const { return count_ == 0; }
    std::string text() const;

private:
    std::string path_;
    std::string shown_;
    std::size_t count_ = 0;
};

}  // namespace scanfill
