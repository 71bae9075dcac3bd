#include <cairo.h>

#include <array>
#include <numbers>

#include "daemon/system/c_owner.hpp"
#include "tests/bench/painter.hpp"

namespace scanfill::bench {
namespace {

using Pattern = COwner<cairo_pattern_t, cairo_pattern_destroy>;

Pattern pattern_of(Color color) {
    return Pattern(
        cairo_pattern_create_rgba(color.red / 255.0, color.green / 255.0, color.blue / 255.0, color.alpha / 255.0));
}

Pattern pattern_of(const Shading& shading) {
    const auto& [radial, from, to, stops] = shading;
    Pattern pattern(radial ? cairo_pattern_create_radial(from.x, from.y, 0, from.x, from.y, length(to - from))
                           : cairo_pattern_create_linear(from.x, from.y, to.x, to.y));
    for (const auto& [offset, color] : stops) {
        cairo_pattern_add_color_stop_rgba(pattern.get(), offset, color.red / 255.0, color.green / 255.0,
                                          color.blue / 255.0, color.alpha / 255.0);
    }
    return pattern;
}

class CairoPainter final : public Painter {
public:
    CairoPainter(const Drawing& drawing, const Surface& target, cairo_format_t format)
        : drawing_(drawing),
          surface_(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(target.pixels), format,
                                                       target.width, target.height, static_cast<int>(target.pitch))),
          context_(cairo_create(surface_.get())) {
        for (const Sheet& sheet : drawing.sheets) {
            for (const Mark& mark : sheet.marks) {
                std::visit([this](const auto& figure) { trace(figure); }, mark.figure);
                prepared_.push_back({COwner<cairo_path_t, cairo_path_destroy>(cairo_copy_path(context())),
                                     std::visit([](const auto& brush) { return pattern_of(brush); }, mark.brush)});
                cairo_new_path(context());
            }
        }
    }

    void draw() override {
        if (drawing_.background) {
            cairo_set_source(context(), pattern_of(*drawing_.background).get());
            cairo_paint(context());
        }
        auto prepared = prepared_.begin();
        for (const Sheet& sheet : drawing_.sheets) {
            if (sheet.opacity < 1) open_group(sheet.box);
            for (const Mark& mark : sheet.marks) draw_mark(mark, *prepared++);
            if (sheet.opacity < 1) close_group(sheet.opacity);
        }
        cairo_surface_flush(surface_.get());
    }

private:
    struct Prepared {
        COwner<cairo_path_t, cairo_path_destroy> path;
        Pattern source;
    };

    cairo_t* context() const { return context_.get(); }

    // The clip keeps the group's surface small.
    void open_group(PixelBox box) {
        cairo_rectangle(context(), box.left, box.top, box.right - box.left, box.bottom - box.top);
        cairo_clip(context());
        cairo_push_group(context());
    }

    void close_group(double opacity) {
        cairo_pop_group_to_source(context());
        cairo_paint_with_alpha(context(), opacity);
        cairo_reset_clip(context());
    }

    void draw_mark(const Mark& mark, const Prepared& prepared) {
        cairo_set_source(context(), prepared.source.get());
        // Cairo sees for itself that a path is a rectangle.
        cairo_append_path(context(), prepared.path.get());
        if (mark.pen) return stroke_with(*mark.pen);
        cairo_set_fill_rule(context(),
                            mark.rule == FillRule::nonzero ? CAIRO_FILL_RULE_WINDING : CAIRO_FILL_RULE_EVEN_ODD);
        cairo_fill(context());
    }

    void stroke_with(const Pen& pen) {
        constexpr std::array caps{CAIRO_LINE_CAP_BUTT, CAIRO_LINE_CAP_ROUND, CAIRO_LINE_CAP_SQUARE};
        constexpr std::array joins{CAIRO_LINE_JOIN_MITER, CAIRO_LINE_JOIN_ROUND, CAIRO_LINE_JOIN_BEVEL};
        cairo_set_line_width(context(), pen.width);
        cairo_set_line_cap(context(), caps.at(static_cast<std::size_t>(pen.cap)));
        cairo_set_line_join(context(), joins.at(static_cast<std::size_t>(pen.join)));
        cairo_set_miter_limit(context(), pen.miter_limit);
        cairo_set_dash(context(), pen.dashes.data(), static_cast<int>(pen.dashes.size()), pen.dash_offset);
        cairo_stroke(context());
    }

    void trace(const Shape& shape) {
        struct Tracer {
            cairo_t* context;

            void move(Point to) const { cairo_move_to(context, to.x, to.y); }
            void line(Point to) const { cairo_line_to(context, to.x, to.y); }
            void cubic(Point /*from*/, Point a, Point b, Point to) const {
                cairo_curve_to(context, a.x, a.y, b.x, b.y, to.x, to.y);
            }
            void close() const { cairo_close_path(context); }
        };
        trace_shape(shape, Tracer{context()});
    }

    void trace(const Box& box) { cairo_rectangle(context(), box.left, box.top, box.width(), box.height()); }

    void trace(const Oval& oval) {
        if (oval.rx <= 0 || oval.ry <= 0) return;  // a singular matrix would spoil the context for good
        cairo_save(context());
        cairo_translate(context(), oval.centre.x, oval.centre.y);
        cairo_scale(context(), oval.rx, oval.ry);
        cairo_arc(context(), 0, 0, 1, 0, 2 * std::numbers::pi);
        cairo_restore(context());
    }

    const Drawing& drawing_;
    COwner<cairo_surface_t, cairo_surface_destroy> surface_;
    COwner<cairo_t, cairo_destroy> context_;
    std::vector<Prepared> prepared_;  // one for each mark
};

}  // namespace

std::vector<Mode> cairo_modes(const Drawing& drawing, const Surface& target) {
    std::vector<Mode> modes;
    modes.push_back({"xrgb", std::make_unique<CairoPainter>(drawing, target, CAIRO_FORMAT_RGB24)});
    modes.push_back({"prgb", std::make_unique<CairoPainter>(drawing, target, CAIRO_FORMAT_ARGB32)});
    return modes;
}

}  // namespace scanfill::bench
