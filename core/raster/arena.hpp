#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace scanfill {

// Hands out memory that is all taken back at once. For one thread.
class Arena {
public:
    // Not initialised. Valid until `reset`.
    template <class T>
    T* take(std::size_t count) {
        static_assert(alignof(T) <= alignment && std::is_trivially_destructible_v<T>);
        const std::size_t bytes = (count * sizeof(T) + alignment - 1) / alignment * alignment;
        if (bytes > left_) next_block(bytes);
        void* const taken = next_;
        next_ += bytes;
        left_ -= bytes;
        return static_cast<T*>(taken);
    }

    // Keeps a few blocks, so that ordinary frames allocate nothing and a huge one holds no memory afterwards.
    void reset();

private:
    static constexpr std::size_t alignment = 8;

    void next_block(std::size_t bytes);

    std::vector<std::vector<std::byte>> blocks_;
    std::size_t used_blocks_ = 0;
    std::byte* next_ = nullptr;
    std::size_t left_ = 0;
};

}  // namespace scanfill
