#include "core/raster/figure.hpp"

#include <atomic>
#include <thread>

#include "core/geometry/flatten.hpp"
#include "core/raster/tiles.hpp"

namespace scanfill {
namespace {

// The table of a ring this small is quicker to make again in each band than to share.
constexpr std::size_t most_few_points = 4;
// Products of two coordinates must stay finite.
constexpr Box drawable_plane{-1e100, -1e100, 1e100, 1e100};

}  // namespace

Figure::Figure(const Box& rectangle, const Transform& transform, FillStyle style, Size screen)
    : style_(style), transform_(transform) {
    place(rectangle, screen);
    if (style.antialias && transform.keeps_upright()) {
        const Box placed = transform(rectangle);
        rectangle_ = {std::max(placed.left, 0.0), placed.top, std::min<double>(placed.right, screen.width),
                      placed.bottom};
        rectangle_.top = std::max(rectangle_.top, 0.0);
        rectangle_.bottom = std::min<double>(rectangle_.bottom, max_screen_side);
        return;
    }
    const auto [left, top, right, bottom] = rectangle;
    form_ = Form::outline;
    outline_ = std::make_shared<Outline>(Outline{{{left, top}, {right, top}, {right, bottom}, {left, bottom}}, {{4}}});
}

Figure::Figure(std::shared_ptr<const Outline> outline, const Box& doubled, const Transform& transform, FillStyle style,
               Size screen)
    : form_(Form::outline), style_(style), transform_(transform), outline_(std::move(outline)) {
    place(outline_->bounds(), screen);
    const PixelBox doubled_pixels = pixels_under(transform(doubled).grown(1), screen);
    first_doubled_band_ = static_cast<std::int16_t>(tile_of(doubled_pixels.top));
    end_doubled_band_ = static_cast<std::int16_t>(tiles_for(doubled_pixels.bottom));
    if (outline_->points.size() <= most_few_points && outline_->contours.size() == 1 && on_screen_ && style.antialias) {
        form_ = Form::few_points;
        few_points_ = outline_->points.data();
        few_count_ = static_cast<std::uint8_t>(outline_->points.size());
    }
}

Figure::Figure(std::shared_ptr<const Path> path, const Transform& transform, FillStyle style, Size screen)
    : form_(Form::path), style_(style), transform_(transform), path_(std::move(path)) {
    // Chords may lie a little outside their curve.
    place(path_->bounds().grown(flatness / transform.largest_scale()), screen);
}

void Figure::place(const Box& bounds, Size screen) {
    const Box placed = transform_(bounds);
    if (!drawable_plane.contains(placed) || !transform_.inverse() || style_.ink.alpha == 0) return;
    box_ = pixels_under(placed, screen);
    on_screen_ = screen.box().contains(placed);
}

void Figure::find_edges(Size screen, EdgeScratch& scratch, EdgeTable& edges) const {
    if (form_ == Form::few_points) {
        one_run_edge_table({few_points_, few_count_}, transform_, scratch.batch, edges);
        return;
    }
    const std::atomic_ref stamp(edges_stamp_);
    const std::uint64_t made = 2 * scratch.frame_number;
    for (std::uint64_t seen = stamp.load(std::memory_order_acquire); seen != made;
         seen = stamp.load(std::memory_order_acquire)) {
        if (seen == made - 1) {
            std::this_thread::yield();
        } else if (stamp.compare_exchange_weak(seen, made - 1, std::memory_order_relaxed)) {
            edges_ = new (scratch.frame.take<EdgeTable>(1)) EdgeTable(make_edges(screen, scratch));
            stamp.store(made, std::memory_order_release);
        }
    }
    edges = *edges_;
}

EdgeTable Figure::make_edges(Size screen, EdgeScratch& scratch) const {
    if (form_ == Form::path) {
        const Box view = transform_.inverse().value_or(Transform{})(screen.box());
        flatten(*path_, {flatness / transform_.largest_scale(), view}, scratch.flat);
    }
    const Outline& outline = form_ == Form::path ? scratch.flat : *outline_;
    const Rings rings{outline.points, outline.contours};
    if (!style_.antialias) return exact_edge_table(rings, transform_, screen, scratch.frame);
    if (on_screen_) return edge_table(rings, transform_, scratch.frame);
    return cut_edge_table(rings, transform_, screen, scratch.frame, scratch.cut);
}

}  // namespace scanfill
