#pragma once

#include "daemon/client/invocation.hpp"

namespace scanfill {

// `scanfill screenshot OUT.png [name=value...]`. The client writes the file, as the daemon never writes for a client.
Attempt<ExitStatus> save_screenshot(const Invocation& invocation);

}  // namespace scanfill
