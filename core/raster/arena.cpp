#include "core/raster/arena.hpp"

#include <algorithm>

namespace scanfill {
namespace {

constexpr std::size_t arena_block_bytes = std::size_t{64} << 10;
constexpr std::size_t arena_kept_bytes = std::size_t{4} << 20;

}  // namespace

void Arena::reset() {
    std::size_t total = 0;
    std::erase_if(blocks_, [&](const auto& block) { return (total += block.size()) > arena_kept_bytes; });
    used_blocks_ = 0;
    left_ = 0;
}

void Arena::next_block(std::size_t bytes) {
    if (used_blocks_ == blocks_.size()) blocks_.emplace_back();
    std::vector<std::byte>& block = blocks_[used_blocks_++];
    if (block.size() < bytes) block = std::vector<std::byte>(std::max(bytes, arena_block_bytes));
    next_ = block.data();
    left_ = block.size();
}

}  // namespace scanfill
