#pragma once

#include "daemon/input/settings.hpp"
#include "daemon/input/source.hpp"
#include "daemon/system/event_loop.hpp"

namespace scanfill {

// The real devices. They have a thread of their own, as a driver can take a second to open one.
// Destroy it only once the loop has ended.
std::unique_ptr<InputSource> open_libinput(EventLoop& loop, InputSettings settings, InputSink sink);

}  // namespace scanfill
