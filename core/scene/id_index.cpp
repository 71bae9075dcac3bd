#include "core/scene/id_index.hpp"

#include <utility>

namespace scanfill {

IdIndex IdIndex::fork() {
    IdIndex copy;
    copy.buckets_ = buckets_.fork();
    copy.mask_ = mask_;
    copy.size_ = size_;
    return copy;
}

void IdIndex::insert(std::string_view id, Slot slot) {
    if (++size_ > mask_ / 2) {
        grow();
    }
    place({hash_of(id), slot});
}

void IdIndex::erase(std::string_view id, Slot slot) {
    std::uint32_t gap = hash_of(id) & mask_;
    while (buckets_[gap].slot != slot) {
        gap = (gap + 1) & mask_;
    }
    // A search stops at a gap, so each later bucket whose search leads across the gap moves into it.
    for (std::uint32_t next = (gap + 1) & mask_; buckets_[next].slot != no_slot; next = (next + 1) & mask_) {
        const Bucket bucket = buckets_[next];
        if (((next - bucket.hash) & mask_) >= ((next - gap) & mask_)) {
            buckets_.edit(gap) = bucket;
            gap = next;
        }
    }
    buckets_.edit(gap) = {};
    --size_;
}

std::uint32_t IdIndex::hash_of(std::string_view id) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(id));
}

void IdIndex::place(Bucket bucket) {
    std::uint32_t position = bucket.hash & mask_;
    while (buckets_[position].slot != no_slot) {
        position = (position + 1) & mask_;
    }
    buckets_.edit(position) = bucket;
}

void IdIndex::grow() {
    const SharedTable<Bucket> old_buckets = std::exchange(buckets_, {});
    const std::uint32_t old_mask = std::exchange(mask_, mask_ * 2 + 1);
    for (std::uint32_t position = 0; position <= old_mask; ++position) {
        if (const Bucket& bucket = old_buckets[position]; bucket.slot != no_slot) {
            place(bucket);
        }
    }
}

}  // namespace scanfill
