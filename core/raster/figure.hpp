#pragma once

#include <cstdint>
#include <memory>

#include "core/geometry/path.hpp"
#include "core/raster/edge_table.hpp"
#include "core/raster/ink.hpp"

namespace scanfill {

struct FillStyle {
    Ink ink;
    FillRule rule = FillRule::nonzero;
    bool antialias = true;
};

// Memory that one thread uses to turn figures into edges.
struct EdgeScratch {
    Arena frame;  // tables that all threads read until the frame ends
    Arena batch;  // tables that serve one band of one thread
    Outline flat;
    Outline cut;
    std::uint64_t frame_number = 0;  // the same on all threads, and never used again
};

// One shape at its place on a screen, ready to fill. It keeps the shape's points and nothing that a frame computes.
class alignas(64) Figure {
public:
    // Fills nothing.
    Figure() = default;
    Figure(const Box& rectangle, const Transform& transform, FillStyle style, Size screen);
    // `doubled` is what `find_doubled_edges` gives for the outline.
    Figure(std::shared_ptr<const Outline> outline, const Box& doubled, const Transform& transform, FillStyle style,
           Size screen);
    Figure(std::shared_ptr<const Path> path, const Transform& transform, FillStyle style, Size screen);

    // No pixel outside it is touched.
    PixelBox box() const { return box_; }
    const FillStyle& style() const { return style_; }

    // An upright, antialiased rectangle needs no edges. Null for any other figure.
    const Box* upright_box() const { return form_ == Form::upright_box ? &rectangle_ : nullptr; }
    bool has_doubled_edges(int band) const { return band >= first_doubled_band_ && band < end_doubled_band_; }

    // Made when a frame first needs them, so a hidden figure costs nothing. Threads may call it at the same time.
    void find_edges(Size screen, EdgeScratch& scratch, EdgeTable& edges) const;

    void prefetch() const {
        __builtin_prefetch(this);
        __builtin_prefetch(&transform_);
    }
    void prefetch_points() const {
        __builtin_prefetch(few_points_);
        __builtin_prefetch(few_points_ + few_count_);
    }

private:
    enum class Form : std::uint8_t { upright_box, few_points, outline, path };

    void place(const Box& bounds, Size screen);
    EdgeTable make_edges(Size screen, EdgeScratch& scratch) const;

    Form form_ = Form::upright_box;
    bool on_screen_ = true;
    std::uint8_t few_count_ = 0;
    FillStyle style_;
    std::int16_t first_doubled_band_ = 0;
    std::int16_t end_doubled_band_ = 0;
    PixelBox box_;
    const Point* few_points_ = nullptr;
    // Twice the number of the frame that `edges_` belongs to, less one while a thread is making them.
    mutable std::uint64_t edges_stamp_ = 0;
    mutable const EdgeTable* edges_ = nullptr;
    Transform transform_;
    Box rectangle_;
    std::shared_ptr<const Outline> outline_;
    std::shared_ptr<const Path> path_;
};

}  // namespace scanfill
