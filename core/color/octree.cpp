#include "core/color/octree.hpp"

#include <algorithm>
#include <functional>
#include <queue>

namespace scanfill {
namespace {

int octant_of(Color color, int level) {
    const int bit = 7 - level;
    return (color.red >> bit & 1) << 2 | (color.green >> bit & 1) << 1 | (color.blue >> bit & 1);
}

}  // namespace

Octree::Octree(const Histogram& histogram)
    : nodes_(1), branches_(1), leaf_count_(static_cast<int>(histogram.bins.size())) {
    const int last_level = histogram.depth - 1;
    std::vector<NodeId> parents;
    parents.reserve(leaf_count_);
    nodes_.reserve(leaf_count_ * 2);
    for (const Histogram::Bin& bin : histogram.bins) {
        NodeId id = root;
        for (int level = 0; level < last_level; ++level) {
            const int octant = octant_of(bin.corner, level);
            if (branches_[id].children[octant] == root) {
                branches_[id].children[octant] = branches_.size();
                ++branches_[id].branches_below;
                branches_.emplace_back();
                nodes_.push_back({.parent = id});
            }
            id = branches_[id].children[octant];
        }
        parents.push_back(id);
    }
    first_bin_ = nodes_.size();
    for (const Histogram::Bin& bin : histogram.bins) {
        const NodeId parent = parents[nodes_.size() - first_bin_];
        branches_[parent].children[octant_of(bin.corner, last_level)] = nodes_.size();
        branches_[parent].weight += bin.count;
        nodes_.push_back({bin.mean * static_cast<float>(bin.count), bin.count, parent});
    }
}

std::vector<Lanes> Octree::reduce(int most_leaves) {
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> lightest;
    const auto offer = [&](NodeId id) {
        if (branches_[id].branches_below == 0) lightest.push(std::uint64_t{branches_[id].weight} << 32 | id);
    };
    for (NodeId id = 0; id < first_bin_; ++id) offer(id);
    while (leaf_count_ > most_leaves) {
        const auto id = static_cast<NodeId>(lightest.top());
        lightest.pop();
        merge_children(id, most_leaves);
        if (id == root) break;
        Branch& parent = branches_[nodes_[id].parent];
        parent.weight += branches_[id].weight;
        --parent.branches_below;
        offer(nodes_[id].parent);
    }
    return number_leaves();
}

// Taking all eight could leave too few colours, so the last merge takes only the lightest.
void Octree::merge_children(NodeId id, int most_leaves) {
    std::array<NodeId, 8> children = branches_[id].children;
    if (leaf_count_ - most_leaves < std::ssize(children)) {
        std::ranges::sort(children, {}, [&](NodeId child) { return std::pair(nodes_[child].count, child); });
    }
    Node& node = nodes_[id];
    ++leaf_count_;
    for (const NodeId child : children) {
        if (child == root || leaf_count_ == most_leaves) continue;
        node.count += nodes_[child].count;
        node.sum += nodes_[child].sum;
        nodes_[child].merged = true;
        --leaf_count_;
    }
}

std::vector<Lanes> Octree::number_leaves() {
    std::vector<Lanes> means;
    for (Node& node : nodes_) {
        if (node.merged) {
            node.index = nodes_[node.parent].index;
        } else if (node.count > 0) {
            node.index = static_cast<std::uint8_t>(means.size());
            means.push_back(node.sum / static_cast<float>(node.count));
        }
    }
    return means;
}

}  // namespace scanfill
