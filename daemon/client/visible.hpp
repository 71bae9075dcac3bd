#pragma once

#include "daemon/client/invocation.hpp"

namespace scanfill {

// `scanfill visible ID [--svg FILE]`: prints the reply, or saves it as a drawing with a path for each face.
Attempt<ExitStatus> show_visible(const Invocation& invocation);

}  // namespace scanfill
