#include <blend2d/blend2d.h>

#include <array>

#include "tests/bench/painter.hpp"

namespace scanfill::bench {
namespace {

BLRgba32 native(Color color) {
    return {color.red, color.green, color.blue, color.alpha};
}

BLPath native(const Shape& shape) {
    struct Tracer {
        BLPath* path;

        void move(Point to) const { path->move_to(to.x, to.y); }
        void line(Point to) const { path->line_to(to.x, to.y); }
        void cubic(Point /*from*/, Point a, Point b, Point to) const { path->cubic_to(a.x, a.y, b.x, b.y, to.x, to.y); }
        void close() const { path->close(); }
    };
    BLPath path;
    trace_shape(shape, Tracer{&path});
    return path;
}

BLRect native(const Box& box) {
    return {box.left, box.top, box.width(), box.height()};
}

BLPath native(const Oval& oval) {
    BLPath path;
    path.add_ellipse(BLEllipse(oval.centre.x, oval.centre.y, oval.rx, oval.ry));
    return path;
}

BLGradient native(const Shading& shading) {
    const auto& [radial, from, to, stops] = shading;
    BLGradient gradient = radial ? BLGradient(BLRadialGradientValues(from.x, from.y, from.x, from.y, length(to - from)))
                                 : BLGradient(BLLinearGradientValues(from.x, from.y, to.x, to.y));
    for (const Shading::Stop& stop : stops) gradient.add_stop(stop.offset, native(stop.color));
    return gradient;
}

// Blend2D stores a dash pattern but draws a solid line, so it sits out the scenes that have one.
BLStrokeOptions native(const Pen& pen) {
    constexpr std::array caps{BL_STROKE_CAP_BUTT, BL_STROKE_CAP_ROUND, BL_STROKE_CAP_SQUARE};
    constexpr std::array joins{BL_STROKE_JOIN_MITER_BEVEL, BL_STROKE_JOIN_ROUND, BL_STROKE_JOIN_BEVEL};
    BLStrokeOptions options;
    options.width = pen.width;
    options.miter_limit = pen.miter_limit;
    options.join = joins.at(static_cast<std::size_t>(pen.join));
    options.set_caps(caps.at(static_cast<std::size_t>(pen.cap)));
    return options;
}

class NativeMark {
public:
    explicit NativeMark(const Mark& mark)
        : rule_(mark.rule == FillRule::nonzero ? BL_FILL_RULE_NON_ZERO : BL_FILL_RULE_EVEN_ODD) {
        std::visit([this](const auto& figure) { figure_ = native(figure); }, mark.figure);
        std::visit([this](const auto& brush) { style_ = native(brush); }, mark.brush);
        if (mark.pen) pen_ = std::make_unique<BLStrokeOptions>(native(*mark.pen));
    }

    void draw(BLContext& context) const {
        if (const auto* color = std::get_if<BLRgba32>(&style_)) return draw(context, *color);
        draw(context, std::get<BLGradient>(style_));
    }

private:
    template <class Style>
    void draw(BLContext& context, const Style& style) const {
        if (pen_) context.set_stroke_options(*pen_);
        if (const auto* rect = std::get_if<BLRect>(&figure_)) {
            pen_ ? context.stroke_rect(*rect, style) : context.fill_rect(*rect, style);
        } else if (pen_) {
            context.stroke_path(std::get<BLPath>(figure_), style);
        } else {
            if (context.fill_rule() != rule_) context.set_fill_rule(rule_);
            context.fill_path(std::get<BLPath>(figure_), style);
        }
    }

    std::variant<BLPath, BLRect> figure_;
    std::variant<BLRgba32, BLGradient> style_;
    BLFillRule rule_;
    std::unique_ptr<BLStrokeOptions> pen_;
};

class Blend2dPainter final : public Painter {
public:
    // With no threads each call draws at once. With one, calls are queued and the caller draws them band by band.
    Blend2dPainter(const Drawing& drawing, const Surface& target, BLFormat format, std::uint32_t threads)
        : drawing_(drawing) {
        BLSizeI largest(1, 1);
        for (const Sheet& sheet : drawing.sheets) {
            marks_.emplace_back(sheet.marks.begin(), sheet.marks.end());
            if (sheet.opacity == 1) continue;
            largest.reset(std::max(largest.w, sheet.box.right - sheet.box.left),
                          std::max(largest.h, sheet.box.bottom - sheet.box.top));
        }
        image_.create_from_data(target.width, target.height, format, target.pixels,
                                static_cast<intptr_t>(target.pitch));
        context_.begin(image_, BLContextCreateInfo{.thread_count = threads});
        scratch_.create(largest.w, largest.h, BL_FORMAT_PRGB32);
        scratch_context_.begin(scratch_);
    }

    void draw() override {
        if (drawing_.background) context_.fill_all(native(*drawing_.background));
        for (std::size_t i = 0; i < marks_.size(); ++i) {
            if (drawing_.sheets[i].opacity < 1) {
                draw_faded(drawing_.sheets[i], marks_[i]);
            } else {
                for (const NativeMark& mark : marks_[i]) mark.draw(context_);
            }
        }
        context_.flush(BL_CONTEXT_FLUSH_SYNC);
    }

private:
    // Blend2D has no layers. One small image serves for all, so it stays in the cache.
    void draw_faded(const Sheet& sheet, const std::vector<NativeMark>& marks) {
        const auto [left, top, right, bottom] = sheet.box;
        const BLRectI area(0, 0, right - left, bottom - top);
        scratch_context_.reset_transform();
        scratch_context_.clear_rect(area);
        scratch_context_.translate(-left, -top);
        for (const NativeMark& mark : marks) mark.draw(scratch_context_);
        context_.set_global_alpha(sheet.opacity);
        context_.blit_image(BLPointI(left, top), scratch_, area);
        context_.set_global_alpha(1);
        context_.flush(BL_CONTEXT_FLUSH_SYNC);
    }

    const Drawing& drawing_;
    std::vector<std::vector<NativeMark>> marks_;  // of each sheet
    BLImage image_;
    BLContext context_;
    BLImage scratch_;
    BLContext scratch_context_;
};

}  // namespace

std::vector<Mode> blend2d_modes(const Drawing& drawing, const Surface& target) {
    std::vector<Mode> modes;
    const auto add = [&](const char* name, BLFormat format, std::uint32_t threads) {
        modes.push_back({name, std::make_unique<Blend2dPainter>(drawing, target, format, threads), true});
    };
    add("synchronous xrgb", BL_FORMAT_XRGB32, 0);
    add("synchronous prgb", BL_FORMAT_PRGB32, 0);
    add("queued xrgb", BL_FORMAT_XRGB32, 1);
    add("queued prgb", BL_FORMAT_PRGB32, 1);
    return modes;
}

}  // namespace scanfill::bench
