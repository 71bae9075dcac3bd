#include "daemon/system/mapping.hpp"

#include <sys/mman.h>

namespace scanfill {

OsResult<Mapping> Mapping::map(int flags, int fd, off_t offset, std::size_t size) {
    void* const address = mmap(nullptr, size, PROT_READ | PROT_WRITE, flags, fd, offset);
    if (address == MAP_FAILED) return cannot("map memory");
    Mapping mapping;
    mapping.data_ = static_cast<std::byte*>(address);
    mapping.size_ = size;
    return mapping;
}

OsResult<Mapping> Mapping::of_file(int fd, off_t offset, std::size_t size) {
    return map(MAP_SHARED, fd, offset, size);
}

OsResult<Mapping> Mapping::anonymous(std::size_t size) {
    return map(MAP_PRIVATE | MAP_ANONYMOUS, -1, 0, size);
}

Mapping::~Mapping() {
    if (data_ != nullptr) munmap(data_, size_);
}

OsResult<> Mapping::resize(std::size_t size) {
    void* const address = mremap(data_, size_, size, MREMAP_MAYMOVE);
    if (address == MAP_FAILED) return cannot("resize a mapping");
    data_ = static_cast<std::byte*>(address);
    size_ = size;
    return {};
}

}  // namespace scanfill
