#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace scanfill {

// A few threads for work too long for the event loop. They start when first needed.
// Destruction waits for the jobs that are running, and drops the rest.
class Workers {
public:
    // From any thread.
    void run(std::function<void()> job);

private:
    void work(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any has_jobs_;
    std::deque<std::function<void()>> jobs_;
    std::size_t idle_ = 0;
    std::vector<std::jthread> threads_;
};

}  // namespace scanfill
