#include "daemon/system/clock.hpp"

#include <sys/timerfd.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <string_view>
#include <utility>

#include "daemon/system/os_error.hpp"
#include "daemon/system/unique_fd.hpp"

namespace scanfill {
namespace {

using std::chrono::nanoseconds;

// A timerfd, which unlike the loop's own timers has no slack, and can tell when its clock is set.
class ExactTimer {
public:
    ExactTimer(EventLoop& loop, clockid_t clock, const std::function<void()>& on_due)
        : fd_(timerfd_create(clock, TFD_NONBLOCK | TFD_CLOEXEC)),
          watch_(loop.get(), fd_.get(), EPOLLIN, [this, &on_due] {
              std::uint64_t count = 0;
              if (read(fd_.get(), &count, sizeof count) < 0 && errno != ECANCELED) return;
              set(std::nullopt);
              on_due();
          }) {}

    void set(std::optional<nanoseconds> time) {
        if (std::exchange(time_, time) == time) return;
        const nanoseconds due = time ? std::max(*time, nanoseconds(1)) : nanoseconds();  // 0 disarms
        const std::chrono::seconds second(1);
        const itimerspec setting{.it_value = {.tv_sec = due / second, .tv_nsec = (due % second).count()}};
        const int flags = time ? TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET : 0;
        if (timerfd_settime(fd_.get(), flags, &setting, nullptr) == 0) return;
        // The clock was set and nobody has heard yet.
        require(errno == ECANCELED ? 0 : -errno, "timerfd_settime");
        set(nanoseconds());
    }

private:
    UniqueFd fd_;
    FdWatch watch_;
    std::optional<nanoseconds> time_;
};

class SystemClock final : public Clock {
public:
    explicit SystemClock(EventLoop& loop)
        : steady_(loop, CLOCK_MONOTONIC, on_alarm), wall_(loop, CLOCK_REALTIME, on_alarm) {
        const auto dispatch = [](sd_event_source*, const inotify_event* event, void* self) {
            if (event->len > 0 && std::string_view(static_cast<const char*>(event->name)) == "localtime") {
                tzset();
                static_cast<SystemClock*>(self)->on_new_zone();
            }
            return 0;
        };
        // If the user has no watches left, a new zone shows at the next alarm.
        sd_event_source* source = nullptr;
        sd_event_add_inotify(loop.get(), &source, "/etc", IN_CREATE | IN_MOVED_TO | IN_CLOSE_WRITE | IN_DELETE,
                             dispatch, this);
        zone_watch_.reset(source);
    }

    Elapsed elapsed() const override { return std::chrono::steady_clock::now() - start_; }
    Wall wall() const override { return std::chrono::system_clock::now(); }

    void set_alarm(std::optional<Elapsed> elapsed, std::optional<Wall> wall) override {
        constexpr Elapsed furthest(4e9);  // still fits in nanoseconds
        const auto since_boot = [&](Elapsed time) {
            return start_.time_since_epoch() + std::chrono::ceil<nanoseconds>(std::min(time, furthest));
        };
        steady_.set(elapsed ? std::optional(since_boot(*elapsed)) : std::nullopt);
        wall_.set(wall ? std::optional(wall->time_since_epoch()) : std::nullopt);
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    ExactTimer steady_;
    ExactTimer wall_;
    COwner<sd_event_source, sd_event_source_disable_unref> zone_watch_;
};

}  // namespace

std::unique_ptr<Clock> open_system_clock(EventLoop& loop) {
    return std::make_unique<SystemClock>(loop);
}

}  // namespace scanfill
