#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace scanfill {

// A number that no other call in this process returns, larger than all before it. Never 0. Thread-safe.
inline std::uint64_t next_unique_number() {
    static std::atomic<std::uint64_t> last{0};
    return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

// An endless array of T{} that forks in constant time: a radix tree whose chunks are copied on write.
//
// A table changes a chunk in place only if the chunk carries the table's epoch. Forking gives both sides new
// epochs, so whatever they share stays as it is for good, and each side may go to a thread of its own.
template <typename T>
class SharedTable {
public:
    SharedTable() = default;
    SharedTable(SharedTable&&) noexcept = default;
    SharedTable& operator=(SharedTable&&) noexcept = default;
    SharedTable(const SharedTable&) = delete;
    SharedTable& operator=(const SharedTable&) = delete;
    ~SharedTable() = default;

    SharedTable fork() {
        SharedTable copy;
        copy.top_ = top_;
        copy.height_ = height_;
        epoch_ = next_unique_number();
        return copy;
    }

    // The reference lasts until the next edit.
    const T& operator[](std::size_t index) const {
        const Chunk* chunk = index < reach(height_) ? top_.get() : nullptr;
        for (int level = height_; level > 0 && chunk != nullptr; --level) {
            chunk = static_cast<const Branch*>(chunk)->items[digit(index, level)].get();
        }
        return item(chunk, digit(index, 0));
    }

    // The reference lasts until the next fork.
    T& edit(std::size_t index) {
        for (; index >= reach(height_); ++height_) {
            ChunkPointer taller;
            own<Branch>(taller).items[0] = std::move(top_);
            top_ = std::move(taller);
        }
        ChunkPointer* link = &top_;
        for (int level = height_; level > 0; --level) {
            link = &own<Branch>(*link).items[digit(index, level)];
        }
        return own<Leaf>(*link).items[digit(index, 0)];
    }

    // Calls visit(index, ours, theirs), by rising index, for each item in a chunk that the tables do not share.
    template <typename Visit>
    void for_each_unshared(const SharedTable& other, const Visit& visit) const {
        compare({top_.get(), height_}, {other.top_.get(), other.height_}, std::max(height_, other.height_), 0, visit);
    }

private:
    static constexpr int digit_bits = 5;
    static constexpr std::size_t chunk_size = std::size_t{1} << digit_bits;

    struct Chunk {
        std::uint64_t epoch = 0;
    };
    template <typename Item>
    struct ChunkOf : Chunk {
        std::array<Item, chunk_size> items{};
    };
    using ChunkPointer = std::shared_ptr<Chunk>;
    using Leaf = ChunkOf<T>;  // at level 0
    using Branch = ChunkOf<ChunkPointer>;

    struct Subtree {
        const Chunk* chunk = nullptr;
        int height = 0;

        // Seen from above its own height, a subtree is a first child with no siblings.
        Subtree child(int level, std::size_t position) const {
            if (chunk == nullptr || height < level) {
                return position == 0 ? *this : Subtree{};
            }
            return {static_cast<const Branch*>(chunk)->items[position].get(), level - 1};
        }
    };

    static constexpr std::size_t reach(int height) { return chunk_size << (height * digit_bits); }
    static constexpr std::size_t digit(std::size_t index, int level) {
        return (index >> (level * digit_bits)) % chunk_size;
    }

    static const T& item(const Chunk* leaf, std::size_t position) {
        static const T blank{};
        return leaf != nullptr ? static_cast<const Leaf*>(leaf)->items[position] : blank;
    }

    template <typename Kind>
    Kind& own(ChunkPointer& link) {
        if (!link || link->epoch != epoch_) {
            link = link ? std::make_shared<Kind>(static_cast<const Kind&>(*link)) : std::make_shared<Kind>();
            link->epoch = epoch_;
        }
        return static_cast<Kind&>(*link);
    }

    template <typename Visit>
    static void compare(Subtree ours, Subtree theirs, int level, std::size_t first, const Visit& visit) {
        if (ours.chunk == theirs.chunk) {
            return;
        }
        for (std::size_t position = 0; position < chunk_size; ++position) {
            if (level == 0) {
                visit(first + position, item(ours.chunk, position), item(theirs.chunk, position));
            } else {
                compare(ours.child(level, position), theirs.child(level, position), level - 1,
                        first + position * reach(level - 1), visit);
            }
        }
    }

    ChunkPointer top_;
    int height_ = 0;
    std::uint64_t epoch_ = next_unique_number();
};

}  // namespace scanfill
