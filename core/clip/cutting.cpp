#include "core/clip/cutting.hpp"

#include <utility>

#include "core/clip/buckets.hpp"

namespace scanfill {
namespace {

// A vertex in the middle of an edge: where another edge crosses it, or starts on it.
struct EdgeCut {
    std::uint32_t edge = 0;
    std::uint32_t other = 0;
    std::uint32_t vertex = 0;
    double t = 0;
};

class EdgeCutter {
public:
    EdgeCutter(std::span<const RingEdge> edges, Predicates& predicates)
        : edges_(edges), predicates_(predicates), same_as_(edges.size()), is_met_(edges.size()) {
        std::iota(same_as_.begin(), same_as_.end(), 0);
    }

    std::size_t crossings() const { return crossings_; }

    // The end of an edge is the start of the next, so only starts need a look.
    void meet(std::uint32_t first, std::uint32_t second) {
        const RingEdge& a = edges_[first];
        const RingEdge& b = edges_[second];
        predicates_.count(3);
        if (a.from == b.from) {
            is_met_[first] = is_met_[second] = true;
            return identify(first, second);
        }
        if (predicates_.cross_inside(a, b)) {
            const auto vertex = static_cast<std::uint32_t>(same_as_.size());
            same_as_.push_back(vertex);
            cuts_.push_back({first, second, vertex});
            cuts_.push_back({second, first, vertex});
            ++crossings_;
            return;
        }
        touch(first, second);
        touch(second, first);
    }

    tl::expected<CutEdges, OverBudget> finish(std::size_t most_steps) {
        Buckets by_edge(cuts_.size(), edges_.size(), [&](std::uint32_t cut) { return cuts_[cut].edge; });
        for (EdgeCut& cut : cuts_) cut.t = predicates_.parameter(edges_[cut.edge], blade_of(cut));
        for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
            order_along_edge(by_edge[edge]);
            if (predicates_.steps() > most_steps) return tl::unexpected(OverBudget::steps);
        }
        CutEdges result;
        for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) add_pieces(edge, by_edge[edge], result.pieces);
        for (EdgePiece& piece : result.pieces) put_in_order(piece);
        place_vertices(result);
        merge_coincident(result);
        return result;
    }

private:
    void touch(std::uint32_t edge, std::uint32_t other) {
        if (!predicates_.lies_inside(edges_[edge], edges_[other].from)) return;
        cuts_.push_back({edge, other, other});
        is_met_[other] = true;
        ++crossings_;
    }

    std::uint32_t first_name(std::uint32_t vertex) {
        while (same_as_[vertex] != vertex) vertex = same_as_[vertex] = same_as_[same_as_[vertex]];
        return vertex;
    }

    void identify(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t first = first_name(a);
        const std::uint32_t second = first_name(b);
        same_as_[std::max(first, second)] = std::min(first, second);
    }

    // A line that crosses the edge exactly at the cut. An edge that only touches may be parallel, so it will not do.
    Chord blade_of(const EdgeCut& cut) const {
        if (cut.vertex != cut.other) return edges_[cut.other];
        const Point at = edges_[cut.other].from;
        const Point direction = edges_[cut.edge].direction();
        return std::abs(direction.x) > std::abs(direction.y) ? Chord{{at.x, 0}, {at.x, 1}}
                                                             : Chord{{0, at.y}, {1, at.y}};
    }

    int compare(const EdgeCut& a, const EdgeCut& b) {
        if (std::abs(a.t - b.t) > 2 * parameter_error) return a.t < b.t ? -1 : 1;
        if (first_name(a.vertex) == first_name(b.vertex)) return 0;
        const int order = predicates_.compare_parameters(edges_[a.edge], blade_of(a), blade_of(b));
        if (order == 0) identify(a.vertex, b.vertex);
        return order;
    }

    // Comparing two cuts at the same place makes them one vertex.
    void order_along_edge(std::span<std::uint32_t> cuts) {
        if (cuts.size() < 2) return;
        const auto is_earlier = [&](std::uint32_t a, std::uint32_t b) { return compare(cuts_[a], cuts_[b]) < 0; };
        std::ranges::sort(cuts, is_earlier);
        for (std::size_t i = 1; i < cuts.size(); ++i) compare(cuts_[cuts[i - 1]], cuts_[cuts[i]]);
    }

    // In the direction of the ring. A corner that nothing meets, and where the ring keeps its way, ends no piece.
    void add_pieces(std::uint32_t index, std::span<const std::uint32_t> cuts, std::vector<EdgePiece>& pieces) {
        const RingEdge& edge = edges_[index];
        const bool goes_on = index > 0 && edges_[index - 1].next == index && !is_met_[index] &&
                             is_in_order(edges_[index - 1]) == is_in_order(edge);
        if (!goes_on) pieces.push_back({.from = first_name(index), .from_edge = index, .rise = edge.rise()});
        pieces.back().to_edge = index;
        for (const std::uint32_t cut : cuts) {
            const std::uint32_t vertex = first_name(cuts_[cut].vertex);
            if (vertex == pieces.back().from) continue;
            pieces.back().to = vertex;
            pieces.push_back({.from = vertex, .from_edge = index, .to_edge = index, .rise = edge.rise()});
        }
        pieces.back().to = first_name(edge.next);
    }

    void put_in_order(EdgePiece& piece) const {
        if (is_in_order(edges_[piece.from_edge])) return;
        piece = {piece.to, piece.from, piece.to_edge, piece.from_edge, piece.rise * -1};
    }

    // Numbers anew the vertices that pieces end at.
    void place_vertices(CutEdges& result) {
        std::vector<std::uint32_t> places(same_as_.size());  // from 1
        const auto renumber = [&](std::uint32_t& vertex) {
            if (places[vertex] == 0) {
                result.vertices.push_back(vertex < edges_.size() ? CutVertex{edges_[vertex].from} : CutVertex{});
                places[vertex] = result.vertices.size();
            }
            vertex = places[vertex] - 1;
        };
        for (EdgePiece& piece : result.pieces) {
            renumber(piece.from);
            renumber(piece.to);
        }
        for (const EdgeCut& cut : cuts_) {
            if (cut.vertex < edges_.size() || cut.edge > cut.other || places[cut.vertex] == 0) continue;
            const Point at = predicates_.crossing_point(in_order(edges_[cut.edge]), in_order(edges_[cut.other]));
            result.vertices[places[cut.vertex] - 1] = {at, true};
        }
    }

    // A run of several edges coincides with nothing, or its corners would have been met.
    static void merge_coincident(CutEdges& result) {
        std::vector<EdgePiece>& pieces = result.pieces;
        const std::size_t vertices = result.vertices.size();
        Buckets by_start(pieces.size(), vertices + 1, [&](std::uint32_t piece) {
            return pieces[piece].from_edge == pieces[piece].to_edge ? pieces[piece].from : vertices;
        });
        for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
            const std::span<std::uint32_t> leaving = by_start[vertex];
            if (leaving.size() < 2) continue;
            std::ranges::sort(leaving, {}, [&](std::uint32_t piece) { return pieces[piece].to; });
            for (std::size_t i = 1; i < leaving.size(); ++i) {
                EdgePiece& earlier = pieces[leaving[i - 1]];
                EdgePiece& piece = pieces[leaving[i]];
                if (earlier.to == piece.to) piece.rise = piece.rise + std::exchange(earlier.rise, {});
            }
        }
        std::erase_if(pieces, [](const EdgePiece& piece) { return piece.rise == Windings{}; });
    }

    std::span<const RingEdge> edges_;
    Predicates& predicates_;
    // Vertices are first the start of each edge, by the edge's index, and then the crossings.
    std::vector<std::uint32_t> same_as_;  // for each, itself or an earlier one at exactly the same place
    std::vector<bool> is_met_;            // whether another edge starts at the start of this one, or passes through it
    std::vector<EdgeCut> cuts_;
    std::size_t crossings_ = 0;
};

}  // namespace

tl::expected<CutEdges, OverBudget> cut_edges(const StripTree& tree, Predicates& predicates, Budget& budget) {
    EdgeCutter cutter(tree.edges(), predicates);
    const auto meet = [&](std::uint32_t first, std::uint32_t second) {
        cutter.meet(first, second);
        return cutter.crossings() <= budget.crossings;
    };
    if (!tree.visit_near_pairs(std::ref(meet), predicates, budget.steps)) {
        return tl::unexpected(cutter.crossings() > budget.crossings ? OverBudget::crossings : OverBudget::steps);
    }
    budget.crossings -= cutter.crossings();
    return cutter.finish(budget.steps);
}

}  // namespace scanfill
