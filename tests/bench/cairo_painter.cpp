#include <cairo.h>

#include <numbers>

#include "daemon/system/c_owner.hpp"
#include "tests/bench/painter.hpp"

namespace scanfill::bench {
namespace {

class CairoPainter final : public Painter {
public:
    CairoPainter(const Drawing& drawing, const Surface& target, cairo_format_t format)
        : drawing_(drawing),
          surface_(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(target.pixels), format,
                                                       target.width, target.height, static_cast<int>(target.pitch))),
          context_(cairo_create(surface_.get())) {
        for (const Mark& mark : drawing.marks) {
            std::visit([this](const auto& figure) { trace(figure); }, mark.figure);
            paths_.emplace_back(cairo_copy_path(context()));
            cairo_new_path(context());
        }
    }

    void draw() override {
        set_source(drawing_.background);
        cairo_paint(context());
        for (std::size_t i = 0; i < paths_.size(); ++i) {
            const Mark& mark = drawing_.marks[i];
            set_source(mark.fill);
            cairo_set_fill_rule(context(),
                                mark.rule == FillRule::nonzero ? CAIRO_FILL_RULE_WINDING : CAIRO_FILL_RULE_EVEN_ODD);
            // Cairo sees for itself that a path is a rectangle.
            cairo_append_path(context(), paths_[i].get());
            cairo_fill(context());
        }
        cairo_surface_flush(surface_.get());
    }

private:
    cairo_t* context() const { return context_.get(); }

    void set_source(Color color) {
        cairo_set_source_rgba(context(), color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                              color.alpha / 255.0);
    }

    void trace(const Outline& outline) {
        for (std::size_t i = 0; i < outline.contours.size(); ++i) {
            cairo_new_sub_path(context());
            for (const Point point : outline.contour(i)) cairo_line_to(context(), point.x, point.y);
            cairo_close_path(context());
        }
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
    std::vector<COwner<cairo_path_t, cairo_path_destroy>> paths_;  // one for each mark
};

}  // namespace

std::vector<Mode> cairo_modes(const Drawing& drawing, const Surface& target) {
    std::vector<Mode> modes;
    modes.push_back({"xrgb", std::make_unique<CairoPainter>(drawing, target, CAIRO_FORMAT_RGB24)});
    modes.push_back({"prgb", std::make_unique<CairoPainter>(drawing, target, CAIRO_FORMAT_ARGB32)});
    return modes;
}

}  // namespace scanfill::bench
