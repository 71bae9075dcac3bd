#include "daemon/client/connection.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <thread>
#include <vector>

namespace scanfill {
namespace {

constexpr std::chrono::milliseconds retry_pause{10};

std::vector<std::string> socket_paths(const std::string& given) {
    if (!given.empty()) return {given};
    if (const char* path = std::getenv("SCANFILL_SOCKET"); path && *path) return {path};
    std::vector<std::string> paths{"/run/scanfill/socket"};
    if (const char* folder = std::getenv("XDG_RUNTIME_DIR"); folder && *folder) {
        paths.push_back(std::string(folder) + "/scanfill/socket");
    }
    return paths;
}

// Sets `errno` if it fails.
bool connect_to(const UniqueFd& socket, const std::string& path) {
    sockaddr_un address{.sun_family = AF_UNIX};
    if (path.size() >= sizeof address.sun_path) {
        errno = ENAMETOOLONG;
        return false;
    }
    path.copy(address.sun_path, path.size());
    return connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

}  // namespace

Attempt<Connection> Connection::open(const Invocation& invocation, const Deadline& deadline) {
    UniqueFd endpoint(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (!endpoint) return fail_with_errno(ExitStatus::no_daemon, "cannot make a socket");
    const std::vector<std::string> paths = socket_paths(invocation.socket);
    for (;;) {
        std::string causes;
        bool worth_retrying = false;
        for (const std::string& path : paths) {
            if (connect_to(endpoint, path)) return Connection(std::move(endpoint));
            const bool busy = errno == EAGAIN;
            worth_retrying |= busy || (invocation.wait_for_daemon && (errno == ENOENT || errno == ECONNREFUSED));
            causes += fail_with_errno(ExitStatus::no_daemon, (causes.empty() ? "" : "; ") + path).value().message;
            if (busy) break;
        }
        if (!worth_retrying) return fail(ExitStatus::no_daemon, "cannot reach scanfilld at " + causes);
        if (deadline.passed()) return fail(ExitStatus::timed_out, "timed out waiting for scanfilld at " + causes);
        std::this_thread::sleep_for(retry_pause);
    }
}

Attempt<bool> Connection::exchange(int timeout_ms, int input) {
    send_some();
    const bool all_sent = outgoing_.empty();
    const short wanted = all_sent ? POLLIN : POLLIN | POLLOUT;
    std::array<pollfd, 2> watched{{{socket_.get(), wanted, 0}, {all_sent ? input : -1, POLLIN, 0}}};
    const int ready = poll(watched.data(), watched.size(), timeout_ms);
    if (ready == 0) return fail(ExitStatus::timed_out, "timed out waiting for scanfilld to reply");
    if (ready < 0) return fail_with_errno(ExitStatus::no_daemon, "cannot wait for scanfilld");
    const bool input_ready = watched[1].revents != 0;
    if ((watched[0].revents & ~POLLOUT) == 0) return input_ready;
    return receive_some().map([&] { return input_ready; });
}

std::optional<std::string_view> Connection::take_line() {
    const std::size_t end = incoming_.find('\n', searched_);
    if (end == std::string::npos) {
        searched_ = incoming_.size();
        return std::nullopt;
    }
    const std::string_view line = std::string_view(incoming_).substr(taken_, end - taken_);
    taken_ = searched_ = end + 1;
    return line;
}

// A failure shows on the next receive, after whatever the daemon said first.
void Connection::send_some() {
    if (outgoing_.empty()) return;
    const ssize_t count = send(socket_.get(), outgoing_.data() + sent_, outgoing_.size() - sent_, MSG_NOSIGNAL);
    if (count > 0) sent_ += count;
    if (sent_ == outgoing_.size()) outgoing_.erase(0, std::exchange(sent_, 0));
}

Attempt<> Connection::receive_some() {
    incoming_.erase(0, taken_);
    searched_ -= std::exchange(taken_, 0);
    std::array<char, 65536> chunk;
    const ssize_t count = recv(socket_.get(), chunk.data(), chunk.size(), 0);
    if (count <= 0) return fail(ExitStatus::no_daemon, "scanfilld closed the connection");
    incoming_.append(chunk.data(), count);
    return {};
}

}  // namespace scanfill
