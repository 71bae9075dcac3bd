#pragma once

#include <sys/types.h>

#include <cstddef>
#include <utility>

#include "daemon/system/os_error.hpp"

namespace scanfill {

// Owns a readable and writable memory mapping, or none. Moving it does not move the bytes.
class Mapping {
public:
    Mapping() = default;
    static OsResult<Mapping> of_file(int fd, off_t offset, std::size_t size);
    // Zeroes, which take up memory only once they are touched.
    static OsResult<Mapping> anonymous(std::size_t size);

    Mapping(Mapping&& other) noexcept { *this = std::move(other); }
    Mapping& operator=(Mapping&& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        return *this;
    }
    ~Mapping();

    // Keeps the contents without copying them, though their address may change.
    OsResult<> resize(std::size_t size);

    std::byte* data() const { return data_; }
    std::size_t size() const { return size_; }

private:
    static OsResult<Mapping> map(int flags, int fd, off_t offset, std::size_t size);

    std::byte* data_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace scanfill
