#include "core/color/refine.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cmath>
#include <numeric>

namespace scanfill {
namespace {

// More of either gains only hundredths of a decibel on photographs.
constexpr int relocation_rounds = 5;
constexpr int closing_steps = 2;

constexpr float long_stride = 1.6F;  // overshooting the mean settles in fewer steps
// Joining costs less than Ward's measure says, because other entries take over some of the pixels.
constexpr float join_discount = 0.7F;
constexpr int most_entries = 256;

using Neighbors = std::array<std::uint8_t, Candidates::size>;

// The entries in the low bytes of the least ranks. An insertion sort with no branch to mispredict.
Neighbors least_ranked(std::span<const int> ranks) {
    std::array<int, Candidates::size> least;
    least.fill(INT_MAX);
    for (int rank : ranks) {
#pragma GCC unroll 8
        for (int& held : least) {
            const int greater = std::max(held, rank);
            held = std::min(held, rank);
            rank = greater;
        }
    }
    Neighbors neighbors;
    std::ranges::transform(least, neighbors.begin(),
                           [&](int rank) { return static_cast<std::uint8_t>(rank == INT_MAX ? least[0] : rank); });
    return neighbors;
}

// The pixels that an entry stands for, as offsets from it.
struct Cluster {
    Lanes sum{};                      // the last lane is the weight
    std::array<Lanes, 3> products{};  // of each channel with each

    float weight() const { return sum[3]; }
};

// What parting a cluster across its longest axis would save, and how far each half's mean would lie from the whole's.
struct Halving {
    float gain = 0;
    Lanes offset{};
};

Halving halving_of(const Cluster& cluster) {
    if (cluster.weight() == 0) return {};
    std::array<Lanes, 3> scatter;
    int widest = 0;
    for (int channel = 0; channel < 3; ++channel) {
        scatter[channel] =
            (cluster.products[channel] - cluster.sum * (cluster.sum[channel] / cluster.weight())) / cluster.weight();
        scatter[channel][3] = 0;
        if (scatter[channel][channel] > scatter[widest][widest]) widest = channel;
    }
    Lanes axis{};
    axis[widest] = 1;
    float variance = 0;
    for (int step = 0; step < 3; ++step) {  // power iteration
        axis = scatter[0] * axis[0] + scatter[1] * axis[1] + scatter[2] * axis[2];
        variance = std::sqrt(dot_rgb(axis, axis));
        if (variance < 1e-3F) return {};
        axis /= variance;
    }
    const float explained = 0.75F * variance;  // as for pixels spread evenly
    return {explained * cluster.weight(), axis * std::sqrt(explained)};
}

// Lloyd's k-means, in which a bin looks only among the neighbours of the entry that it has.
class KMeans {
public:
    KMeans(const Histogram& histogram, std::vector<Lanes> entries, std::vector<std::uint8_t> owners)
        : bins_(histogram.bins),
          entries_(std::move(entries)),
          owners_(std::move(owners)),
          count_(static_cast<int>(entries_.size())),
          neighbors_(count_),
          clusters_(count_) {}

    // An entry is one of its own neighbours.
    void find_neighbors() {
        // Channel by channel and of a fixed length, so that the compiler takes four at a time.
        std::array<std::array<float, most_entries>, 3> channels{};
        for (int entry = 0; entry < count_; ++entry) {
            for (int channel = 0; channel < 3; ++channel) channels[channel][entry] = entries_[entry][channel];
        }
        std::array<int, most_entries> ranks;
        for (int entry = 0; entry < count_; ++entry) {
            const Lanes from = entries_[entry];
            for (int other = 0; other < most_entries; ++other) {
                const float red = channels[0][other] - from[0];
                const float green = channels[1][other] - from[1];
                const float blue = channels[2][other] - from[2];
                ranks[other] = static_cast<int>((red * red + green * green + blue * blue) * 16) * most_entries + other;
            }
            // The last neighbours tell how far to look.
            int reach = has_neighbors_ ? 0 : INT_MAX;
            for (const int other : neighbors_[entry]) reach = std::max(reach, ranks[other]);
            int found = 0;
            for (const int rank : std::span(ranks).first(count_)) {
                ranks[found] = rank;
                found += rank <= reach ? 1 : 0;
            }
            neighbors_[entry] = least_ranked(std::span(ranks).first(found));
        }
        has_neighbors_ = true;
    }

    // Gives each bin to its nearest entry, and moves each entry `stride` times the way to its cluster's mean.
    void step(float stride) {
        candidates_.clear();
        for (const auto& neighbors : neighbors_) candidates_.emplace_back(neighbors.data(), entries_);
        for (std::size_t i = 0; std::uint8_t& owner : owners_)
            owner = nearest_in({&candidates_[owner], 1}, bins_[i++].mean);
        std::ranges::fill(clusters_, Cluster{});
        for (std::size_t i = 0; i < bins_.size(); ++i) {
            const Lanes offset = bins_[i].mean - entries_[owners_[i]] + Lanes{0, 0, 0, 1};
            const Lanes weighted = offset * static_cast<float>(bins_[i].count);
            Cluster& cluster = clusters_[owners_[i]];
            cluster.sum += weighted;
            cluster.products[0] += weighted * offset[0];
            cluster.products[1] += weighted * offset[1];
            cluster.products[2] += weighted * offset[2];
        }
        for (int entry = 0; entry < count_; ++entry) {
            const Cluster& cluster = clusters_[entry];
            if (cluster.weight() > 0) place(entry, entries_[entry] + cluster.sum * (stride / cluster.weight()));
        }
    }

    // K-means alone never carries an entry far. This joins pairs that are cheap to join, and spends the entries so
    // freed on halving the clusters that gain more than that costs.
    void relocate() {
        struct Join {
            float cost;
            int freed, heir;
        };
        std::vector<Join> joins;
        std::vector<Halving> halvings;
        for (int entry = 0; entry < count_; ++entry) {
            Join best{INFINITY, entry, entry};
            for (const int other : neighbors_[entry]) {
                const float cost = cost_of_joining(entry, other);
                if (other != entry && cost < best.cost) best = {cost, entry, other};
            }
            joins.push_back(best);
            halvings.push_back(halving_of(clusters_[entry]));
        }
        std::vector<std::uint8_t> heirs(count_);
        std::iota(heirs.begin(), heirs.end(), 0);
        std::vector<std::uint8_t> by_gain = heirs;
        std::ranges::sort(by_gain, {}, [&](int entry) { return std::pair(-halvings[entry].gain, entry); });
        std::ranges::sort(joins, {}, [](const Join& join) { return std::pair(join.cost, join.freed); });

        std::bitset<most_entries> moved;
        auto next = by_gain.begin();
        for (const auto [cost, freed, heir] : joins) {
            if (moved[freed] || moved[heir]) continue;
            moved.set(freed).set(heir);
            next = std::find_if(next, by_gain.end(), [&](int entry) { return !moved[entry]; });
            if (next == by_gain.end() || halvings[*next].gain <= cost * join_discount) break;
            const int halved = *next;
            moved.set(halved);
            const float share = clusters_[freed].weight() / std::max(joint_weight(freed, heir), 1.0F);
            place(heir, entries_[heir] + (entries_[freed] - entries_[heir]) * share);
            heirs[freed] = heir;
            place(freed, entries_[halved] + halvings[halved].offset);
            place(halved, entries_[halved] - halvings[halved].offset);
            neighbors_[freed] = neighbors_[halved];
        }
        for (std::uint8_t& owner : owners_) owner = heirs[owner];
    }

    const std::vector<Lanes>& entries() const { return entries_; }

private:
    void place(int entry, Lanes color) {
        for (int channel = 0; channel < 3; ++channel)
            entries_[entry][channel] = std::clamp(color[channel], 0.0F, 255.0F);
    }

    float joint_weight(int a, int b) const { return clusters_[a].weight() + clusters_[b].weight(); }

    // Ward's measure: the squared error that one entry in place of two would add.
    float cost_of_joining(int a, int b) const {
        const Lanes gap = entries_[a] - entries_[b];
        return dot_rgb(gap, gap) * clusters_[a].weight() * clusters_[b].weight() / std::max(joint_weight(a, b), 1.0F);
    }

    std::span<const Histogram::Bin> bins_;
    std::vector<Lanes> entries_;
    std::vector<std::uint8_t> owners_;
    int count_;
    bool has_neighbors_ = false;
    std::vector<Neighbors> neighbors_;
    std::vector<Candidates> candidates_;
    std::vector<Cluster> clusters_;
};

}  // namespace

std::vector<Lanes> refined(const Histogram& histogram, std::vector<Lanes> entries, std::vector<std::uint8_t> owners) {
    KMeans means(histogram, std::move(entries), std::move(owners));
    for (int round = 0; round < relocation_rounds; ++round) {
        means.find_neighbors();
        means.step(1);
        means.relocate();
    }
    means.find_neighbors();
    for (int step = 0; step < closing_steps; ++step) means.step(long_stride);
    means.step(1);
    return means.entries();
}

}  // namespace scanfill
