#pragma once

#include "daemon/client/invocation.hpp"

namespace scanfill {

// `scanfill dump`: prints the scene as a file that `load` and `render` take.
Attempt<ExitStatus> print_dump(const Invocation& invocation);

}  // namespace scanfill
