#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "daemon/client/input_file.hpp"

namespace scanfill {

inline constexpr std::string_view top_group = "root";

// They begin the transaction, and leave nothing of the earlier scene that a file might not overwrite.
std::vector<std::string> opening_commands(std::string_view group);

// What `load` sends after those.
struct LoadScript {
    std::string commands;                   // each ends with a newline
    std::vector<std::size_t> line_numbers;  // of each command, in the file
};

// Transactions do not nest, so the file's own are folded into the one that replaces the children of `group`.
// Commands that only wait for the screen or read it are left out, as `render` passes over them too.
// The files that they name as `src` go with them, and are looked for from `folder`.
LoadScript load_script(std::string_view file, std::string_view folder, std::string_view group, FaultList& faults);

}  // namespace scanfill
