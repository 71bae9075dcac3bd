#pragma once

#include <string>
#include <string_view>

#include "daemon/client/failure.hpp"

namespace scanfill {

// The line, with a data: URI in place of a `src` that names a regular file which this program may read. Any other src
// is left for the daemon to judge. `folder` is put before a relative path, so it ends with a slash.
Attempt<std::string> with_local_file(std::string_view line, std::string_view folder);

}  // namespace scanfill
