// The bytes that a `src` stands for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/scene/error.hpp"
#include "daemon/system/mapping.hpp"
#include "daemon/system/unique_fd.hpp"

namespace scanfill {

// Which files a `src` may name.
struct SourceRule {
    std::vector<std::string> directories;  // those inside these, once all links are resolved
    std::string base;                      // what a relative path starts from; empty forbids them
};

// A copy in memory, which later changes to the file do not reach. Never empty.
struct Source {
    UniqueFd descriptor;
    Mapping mapping;

    std::string_view bytes() const { return {reinterpret_cast<const char*>(mapping.data()), mapping.size()}; }
};

// Blocks for the disk, but never for a FIFO or a device. An error's message is to follow the src.
Result<Source> read_source(std::string_view src, const SourceRule& rule, std::size_t most_bytes);

}  // namespace scanfill
