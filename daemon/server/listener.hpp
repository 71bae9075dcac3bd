#pragma once

#include <string>

#include "daemon/system/os_error.hpp"
#include "daemon/system/unique_fd.hpp"

namespace scanfill {

// A listening, non-blocking Unix socket of mode 0660. Its file goes with it.
class Listener {
public:
    // Makes the folder if need be, and replaces a socket that a dead daemon left. Refuses a path that is in use,
    // or that holds anything but a socket.
    static OsResult<Listener> open(const std::string& path);

    Listener(Listener&&) = default;
    Listener& operator=(Listener&&) = delete;
    ~Listener();

    int fd() const { return socket_.get(); }

private:
    Listener(std::string path, UniqueFd socket) : path_(std::move(path)), socket_(std::move(socket)) {}

    std::string path_;
    UniqueFd socket_;
};

}  // namespace scanfill
