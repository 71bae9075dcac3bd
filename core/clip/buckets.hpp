#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace scanfill {

// The numbers below `count`, grouped by a key below `keys`, in linear time.
class Buckets {
public:
    Buckets(std::size_t count, std::size_t keys, auto key_of) : starts_(keys + 1), members_(count) {
        for (std::uint32_t member = 0; member < count; ++member) ++starts_[key_of(member)];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t member = count; member-- > 0;) members_[--starts_[key_of(member)]] = member;
    }

    std::span<std::uint32_t> operator[](std::size_t key) {
        return std::span(members_).subspan(starts_[key], starts_[key + 1] - starts_[key]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> members_;
};

}  // namespace scanfill
