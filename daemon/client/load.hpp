#pragma once

#include "daemon/client/invocation.hpp"

namespace scanfill {

// `scanfill load FILE [parent=GROUP]`: sends the file as one transaction that replaces the scene, or a group's
// children. The timeout is on the daemon's silence while it owes a reply.
Attempt<ExitStatus> load_file(const Invocation& invocation);

}  // namespace scanfill
