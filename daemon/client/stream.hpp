#pragma once

#include "daemon/client/invocation.hpp"

namespace scanfill {

// `scanfill -`: sends standard input as it comes, without waiting for replies, until it has ended and all are answered.
// The timeout is on the daemon's silence while it owes a reply, so a feed may pause for as long as it likes.
// Input that ends inside a transaction counts as refused.
Attempt<ExitStatus> stream_standard_input(const Invocation& invocation);

}  // namespace scanfill
