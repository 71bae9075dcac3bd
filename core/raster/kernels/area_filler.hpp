// The area filler: walks an edge through all the scanlines of a band at once, one in each lane, and adds the exact area
// right of it to each pixel.

namespace scanfill::HWY_NAMESPACE {

// Adding this to an x moves it onto a grid of 1/1024, where stepping by whole columns never rounds.
constexpr float grid_bias = 8192;
// Column ranges are widened by more than any rounding, so that nothing of a piece lies outside them.
constexpr float column_margin = 1.0F / 128;

// The edges of a run within one band. Each is measured from its left end: `depth` is distance in y from there.
struct alignas(64) BandEdges {
    template <class T>
    using PerEdge = std::array<T, EdgeTable::longest_run>;

    PerEdge<float> left;
    PerEdge<float> height;
    PerEdge<float> first_depth;  // where the band's first row starts
    PerEdge<float> depth_step;   // from row to row: 1 or -1
    PerEdge<float> run;          // x for each unit of depth, above 0
    PerEdge<float> rise;         // coverage for each unit of x
    PerEdge<float> weight;       // coverage for each unit of depth, negative for an edge that runs up
    PerEdge<std::int32_t> first_column;
    PerEdge<std::int32_t> last_column;
};

// Sets up one vector of edges, and returns a bit for each that has some height in the band.
HWY_INLINE unsigned set_up_edges(const float* x, const float* y, int at, int count, float band_top, BandEdges& edges) {
    const auto exists = Lt(rows_of(0), Set(f32, static_cast<float>(count - at)));
    const Floats from_x = IfThenElseZero(exists, LoadU(f32, x + at));
    const Floats from_y = IfThenElseZero(exists, LoadU(f32, y + at));
    const Floats to_x = IfThenElseZero(exists, LoadU(f32, x + at + 1));
    const Floats to_y = IfThenElseZero(exists, LoadU(f32, y + at + 1));

    const auto rightwards = Lt(from_x, to_x);
    const Floats left = Min(from_x, to_x);
    const Floats left_y = IfThenElse(rightwards, from_y, to_y);
    const auto descends = Lt(left_y, Max(from_y, to_y));
    const Floats height = Abs(Sub(to_y, from_y));
    const Floats top = Sub(Set(f32, band_top), left_y);
    const Floats band_depth = IfThenElse(descends, top, Sub(Set(f32, -tile_size), top));
    const Floats enters = clamped(band_depth, height);
    const Floats leaves = clamped(Add(band_depth, Set(f32, tile_size)), height);

    // A vertical edge leans by far less than shows, and then needs no case of its own.
    const Floats width = Max(Abs(Sub(to_x, from_x)), Set(f32, 1e-9F));
    const Floats run = Div(width, Max(height, Set(f32, 1e-4F)));
    const Floats whole = Set(f32, Coverage::whole_pixel);
    const Floats margin = Set(f32, column_margin);
    Store(left, f32, &edges.left[at]);
    Store(height, f32, &edges.height[at]);
    Store(IfThenElse(descends, top, Sub(Set(f32, -1), top)), f32, &edges.first_depth[at]);
    Store(IfThenElse(descends, Set(f32, 1), Set(f32, -1)), f32, &edges.depth_step[at]);
    Store(run, f32, &edges.run[at]);
    Store(Div(Mul(Sub(to_y, from_y), whole), width), f32, &edges.rise[at]);
    Store(CopySignToAbs(whole, Sub(to_y, from_y)), f32, &edges.weight[at]);
    Store(ConvertTo(i32, Add(Mul(enters, run), Sub(left, margin))), i32, &edges.first_column[at]);
    Store(ConvertTo(i32, Add(Mul(leaves, run), Add(left, margin))), i32, &edges.last_column[at]);

    std::array<std::uint8_t, 8> bits{};
    StoreMaskBits(f32, Lt(enters, leaves), bits.data());
    return (bits[0] | static_cast<unsigned>(bits[1]) << 8U) << at;
}

// The pieces of an edge in one group of rows.
struct Pieces {
    Floats depth;  // where each starts
    Floats height;
};

HWY_INLINE Pieces pieces_of(const BandEdges& edges, int edge, int group) {
    const Floats height = Set(f32, edges.height[edge]);
    const Floats row = Add(Mul(rows_of(group), Set(f32, edges.depth_step[edge])), Set(f32, edges.first_depth[edge]));
    const Floats depth = clamped(row, height);
    return {depth, Sub(clamped(Add(row, Set(f32, 1)), height), depth)};
}

HWY_INLINE void add_to(std::int32_t* cells, Ints amount) {
    Store(Add(Load(i32, cells), amount), i32, cells);
}

// A pixel's area is 0 left of a piece and exactly the piece's height right of it, so any range of columns that holds
// the pieces gives the same cells.
HWY_INLINE void walk_columns(Coverage& coverage, const BandEdges& edges, int edge, int group, int first, int last) {
    Pieces pieces = pieces_of(edges, edge, group);
    const Floats run = Set(f32, edges.run[edge]);
    const Floats rise = Set(f32, edges.rise[edge]);
    const Floats width = Mul(pieces.height, run);
    const Floats left = Add(Add(Mul(pieces.depth, run), Set(f32, edges.left[edge])), Set(f32, grid_bias));
    const Ints total = rounded_with_bias(Mul(pieces.height, Set(f32, edges.weight[edge])));

    // All three are measured from the left end of each piece: the right side of the column, and where the piece enters
    // and leaves the column.
    Floats side = Sub(Set(f32, static_cast<float>(first + 1 + static_cast<int>(grid_bias))), left);
    Floats enters = Zero(f32);
    Ints area_before = rounded_with_bias(Zero(f32));
    Coverage::Column* column = coverage.column(first);
    for (const Coverage::Column* const end = coverage.column(last + 1); column != end; ++column) {
        const Floats leaves = clamped(side, width);
        const Floats beside = Sub(side, Mul(Add(enters, leaves), Set(f32, 0.5F)));
        const Ints area = rounded_with_bias(Mul(Add(enters, Mul(Sub(leaves, enters), beside)), rise));
        add_to(cells_of(column, group), Sub(area, area_before));
        area_before = area;
        enters = leaves;
        side = Add(side, Set(f32, 1));
    }
    add_to(cells_of(column, group), Sub(total, area_before));
}

HWY_INLINE void walk_edge(Coverage& coverage, const BandEdges& edges, int edge, int first, int last) {
    if constexpr (row_groups == 1) {
        walk_columns(coverage, edges, edge, 0, first, last);
    } else {
        // Fewer rows cross fewer columns, so each group of rows walks only its own.
        const float step = edges.depth_step[edge] * lanes;
        float depth = edges.first_depth[edge] + std::min(step + 1, 0.0F);
        for (int group = 0; group < row_groups; ++group, depth += step) {
            const float enters = std::max(depth, 0.0F);
            const float leaves = std::min(depth + lanes, edges.height[edge]);
            if (enters >= leaves) continue;
            walk_columns(coverage, edges, edge, group,
                         static_cast<int>(enters * edges.run[edge] + (edges.left[edge] - column_margin)),
                         static_cast<int>(leaves * edges.run[edge] + (edges.left[edge] + column_margin)));
        }
    }
}

// An edge that nobody will see only passes its height on to the pixels right of it.
HWY_INLINE void carry_edge(Coverage::Column* column, const BandEdges& edges, int edge) {
    for (int group = 0; group < row_groups; ++group) {
        const Floats height = pieces_of(edges, edge, group).height;
        add_to(cells_of(column, group), rounded(Mul(height, Set(f32, edges.weight[edge]))));
    }
}

inline void add_edges(Coverage& coverage, const EdgeTable& table, int band, const TileSet& open) {
    BandEdges edges;
    for (const EdgeTable::Run run : table.runs) {
        if (!run.reaches(band)) continue;
        unsigned active = 0;
        for (int at = 0; at < run.count; at += lanes) {
            active |= set_up_edges(table.x + run.first, table.y + run.first, at, run.count,
                                   static_cast<float>(band * tile_size), edges);
        }
        for (; active != 0; active &= active - 1) {
            const int edge = std::countr_zero(active);
            const int first = edges.first_column[edge];
            const int last = edges.last_column[edge];
            coverage.extend(first, last + 1);
            if (open.any(tile_of(first), tile_of(last + 1) + 1)) {
                coverage.mark_tiles(tile_of(first), tile_of(last + 1));
                walk_edge(coverage, edges, edge, first, last);
            } else {
                carry_edge(coverage.column(tile_of(first) * tile_size), edges, edge);
            }
        }
    }
}

inline void add_box(Coverage& coverage, const Box& box, int band) {
    const Floats top = Set(f32, static_cast<float>(box.top - band * tile_size));
    const Floats bottom = Set(f32, static_cast<float>(box.bottom - band * tile_size));
    const auto add_side = [&](double x, float weight) HWY_ATTR {
        const int column = static_cast<int>(x);
        const Floats share = Set(f32, static_cast<float>(column + 1 - x));
        coverage.extend(column, column + 1);
        coverage.mark_tiles(tile_of(column), tile_of(column + 1));
        for (int group = 0; group < row_groups; ++group) {
            const Floats rows = rows_of(group);
            const Floats height = Max(Sub(Min(Add(rows, Set(f32, 1)), bottom), Max(rows, top)), Zero(f32));
            const Floats total = Mul(height, Set(f32, weight));
            const Ints area = rounded(Mul(total, share));
            add_to(cells_of(coverage.column(column), group), area);
            add_to(cells_of(coverage.column(column + 1), group), Sub(rounded(total), area));
        }
    };
    add_side(box.left, Coverage::whole_pixel);
    add_side(box.right, -Coverage::whole_pixel);
}

}  // namespace scanfill::HWY_NAMESPACE
