#include <blend2d/blend2d.h>

#include "tests/bench/painter.hpp"

namespace scanfill::bench {
namespace {

BLRgba32 native(Color color) {
    return {color.red, color.green, color.blue, color.alpha};
}

BLPath native(const Outline& outline) {
    BLPath path;
    for (std::size_t i = 0; i < outline.contours.size(); ++i) {
        const std::span<const Point> points = outline.contour(i);
        path.move_to(points.front().x, points.front().y);
        for (const Point point : points.subspan(1)) path.line_to(point.x, point.y);
        path.close();
    }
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

class Blend2dPainter final : public Painter {
public:
    // With no threads each call draws at once. With one, calls are queued and the caller draws them band by band.
    Blend2dPainter(const Drawing& drawing, const Surface& target, BLFormat format, std::uint32_t threads)
        : background_(native(drawing.background)) {
        for (const Mark& mark : drawing.marks) {
            fills_.push_back({std::visit([](const auto& figure) { return NativeFigure(native(figure)); }, mark.figure),
                              native(mark.fill),
                              mark.rule == FillRule::nonzero ? BL_FILL_RULE_NON_ZERO : BL_FILL_RULE_EVEN_ODD});
        }
        image_.create_from_data(target.width, target.height, format, target.pixels,
                                static_cast<intptr_t>(target.pitch));
        context_.begin(image_, BLContextCreateInfo{.thread_count = threads});
    }

    void draw() override {
        context_.fill_all(background_);
        for (const Fill& fill : fills_) {
            if (const auto* rect = std::get_if<BLRect>(&fill.figure)) {
                context_.fill_rect(*rect, fill.color);
            } else {
                if (context_.fill_rule() != fill.rule) context_.set_fill_rule(fill.rule);
                context_.fill_path(std::get<BLPath>(fill.figure), fill.color);
            }
        }
        context_.flush(BL_CONTEXT_FLUSH_SYNC);
    }

private:
    using NativeFigure = std::variant<BLPath, BLRect>;

    struct Fill {
        NativeFigure figure;
        BLRgba32 color;
        BLFillRule rule;
    };

    BLRgba32 background_;
    std::vector<Fill> fills_;
    BLImage image_;
    BLContext context_;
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
