#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/color/histogram.hpp"

namespace scanfill {

// Gervautz and Purgathofer's colour quantizer. Each level parts the colour cube by one more bit of each channel.
class Octree {
public:
    // Has a leaf for each bin; there is at least one.
    explicit Octree(const Histogram& histogram);

    // Merges the node whose children weigh least, again and again, until at most `most_leaves` (1 to 256) remain.
    // Gives the mean colour of each leaf. Call it once.
    std::vector<Lanes> reduce(int most_leaves);

    // After `reduce`: which of its colours stands for a bin of the histogram.
    std::uint8_t index_of(std::size_t bin) const { return nodes_[first_bin_ + bin].index; }

private:
    using NodeId = std::uint32_t;
    static constexpr NodeId root = 0;  // nobody's child, so among children it means none

    // A leaf's count and sums are those of its pixels. A branch has none until its children are merged into it.
    struct Node {
        Lanes sum{};
        std::uint32_t count = 0;
        NodeId parent = root;
        bool merged = false;  // into the parent
        std::uint8_t index = 0;
    };

    struct Branch {
        std::array<NodeId, 8> children{};
        std::uint32_t weight = 0;  // the pixels under it
        int branches_below = 0;    // it can be merged once all its children are leaves
    };

    void merge_children(NodeId id, int most_leaves);
    std::vector<Lanes> number_leaves();

    std::vector<Node> nodes_;  // the branches, each after its parent, and then the bins
    std::vector<Branch> branches_;
    NodeId first_bin_ = 0;
    int leaf_count_ = 0;
};

}  // namespace scanfill
