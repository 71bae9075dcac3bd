#pragma once

#include <string_view>

#include "core/scene/shared_table.hpp"
#include "core/scene/slot.hpp"

namespace scanfill {

// Finds slots by id: a hash table with linear probing that forks in constant time.
// It keeps hashes only, because the nodes already hold the ids.
class IdIndex {
public:
    IdIndex fork();

    // The slot for which has_id(slot) holds, or no_slot.
    template <typename HasId>
    Slot find(std::string_view id, const HasId& has_id) const {
        const std::uint32_t hash = hash_of(id);
        for (std::uint32_t position = hash;; ++position) {
            const Bucket& bucket = buckets_[position & mask_];
            if (bucket.slot == no_slot || (bucket.hash == hash && has_id(bucket.slot))) {
                return bucket.slot;
            }
        }
    }

    // The id must not be in the index.
    void insert(std::string_view id, Slot slot);
    // The id must be in the index, with this slot.
    void erase(std::string_view id, Slot slot);

private:
    struct Bucket {
        std::uint32_t hash = 0;
        Slot slot = no_slot;
    };

    static std::uint32_t hash_of(std::string_view id);
    void place(Bucket bucket);
    void grow();

    SharedTable<Bucket> buckets_;
    std::uint32_t mask_ = 31;  // one less than the number of buckets, a power of two
    std::uint32_t size_ = 0;
};

}  // namespace scanfill
