#pragma once

#include <condition_variable>
#include <cstdint>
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
    // Jobs that wait for a file or for another process have threads of their own, and so hold up no others.
    enum class Lane : std::uint8_t { computing, waiting };

    // From any thread.
    void run(std::function<void()> job, Lane lane = Lane::computing) {
        (lane == Lane::computing ? computing_ : waiting_).run(std::move(job));
    }

private:
    class Pool {
    public:
        void run(std::function<void()> job);

    private:
        void work(const std::stop_token& stop);

        std::mutex mutex_;
        std::condition_variable_any has_jobs_;
        std::deque<std::function<void()>> jobs_;
        std::size_t idle_ = 0;
        std::vector<std::jthread> threads_;
    };

    Pool computing_;
    Pool waiting_;
};

}  // namespace scanfill
