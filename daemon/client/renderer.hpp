#pragma once

#include "daemon/client/invocation.hpp"

namespace scanfill {

// `scanfill render ...`: becomes scanfill-render, whose libraries would slow every other call of the client.
// Returns only if that fails.
Attempt<ExitStatus> exec_renderer(const Invocation& invocation);

}  // namespace scanfill
