#include "daemon/server/connection.hpp"

#include <sys/socket.h>

#include <algorithm>
#include <chrono>

namespace scanfill {
namespace {

constexpr std::chrono::microseconds turn_length{500};
constexpr unsigned lines_per_clock_reading = 8;
constexpr std::size_t max_read = std::size_t{256} << 10;

}  // namespace

Connection::Connection(EventLoop& loop, UniqueFd socket, LineBuffer lines, const Service& service,
                       EventLoop::Task on_end)
    : loop_(loop),
      service_(service),
      on_end_(std::move(on_end)),
      socket_(std::move(socket)),
      lines_(std::move(lines)),
      watch_(loop.get(), socket_.get(), EPOLLIN, [this] { take_turn(true); }),
      handler_(service.greet(*this)) {}

void Connection::resume(EventLoop::Task finish) {
    loop_.post([this, finish = std::move(finish)] {
        paused_ = false;
        finish();
        take_turn(false);
    });
}

void Connection::take_turn(bool may_read) {
    handle_lines(may_read);
    service_.after_turn();
    replies_.send(socket_.get());
    plan_next_turn();
}

void Connection::handle_lines(bool may_read) {
    if (paused_ || replies_.full()) return;
    if (may_read && drained_ && !lines_.finished()) read_socket();
    const auto end = std::chrono::steady_clock::now() + turn_length;
    for (unsigned count = 1; !paused_ && !replies_.full(); ++count) {
        const std::optional<Line> line = lines_.next();
        drained_ = !line;
        if (drained_) return;
        handler_(*line);
        if (count % lines_per_clock_reading == 0 && std::chrono::steady_clock::now() >= end) return;
    }
}

void Connection::read_socket() {
    const std::span<char> space = lines_.space();
    const ssize_t count = recv(socket_.get(), space.data(), std::min(space.size(), max_read), 0);
    if (count > 0) {
        lines_.filled(static_cast<std::size_t>(count));
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        // A client that closed with replies unread gives ECONNRESET, after the last of its bytes.
        lines_.finish();
    }
}

void Connection::plan_next_turn() {
    const bool may_go_on = !paused_ && !replies_.full();
    const bool wants_input = may_go_on && drained_ && !lines_.finished();
    watch_.wait_for((wants_input ? std::uint32_t{EPOLLIN} : 0U) | (replies_.empty() ? 0U : std::uint32_t{EPOLLOUT}));
    if (!may_go_on || turn_posted_) return;

    if (!drained_) {
        turn_posted_ = true;
        loop_.post([this] {
            turn_posted_ = false;
            take_turn(false);
        });
    } else if (lines_.finished() && replies_.empty()) {
        loop_.post(std::move(on_end_));
    }
}

}  // namespace scanfill
