// Both take the arguments of `subscribe`. The timeout is on the wait for each event.
#pragma once

#include "daemon/client/invocation.hpp"

namespace scanfill {

// `scanfill events`: prints each event as it comes, until the daemon or the reader of the output goes.
Attempt<ExitStatus> print_events(const Invocation& invocation);

// `scanfill wait`: prints one event.
Attempt<ExitStatus> wait_for_event(const Invocation& invocation);

}  // namespace scanfill
