// What a node other than a group paints, in its own coordinates. Drawing and hit testing both start here.
#pragma once

#include <vector>

#include "core/color/bitmap.hpp"
#include "core/raster/figure.hpp"
#include "core/scene/node.hpp"

namespace scanfill {

// One region in one paint. A gradient or a picture is laid over the region's box.
struct Mark {
    Region region;
    Paint paint;
    std::shared_ptr<const Bitmap> picture;  // in place of the paint
};

// Replaces `marks`, back to front.
void find_marks(const Node& node, std::vector<Mark>& marks);

// Round the node's geometry, without its stroke.
Box own_box(const Node& node);

// The fill and the stroke of a shape in a box that is not empty. With a null `shape`, the node's kind gives it.
void add_shape_marks(const Node& node, Box box, const std::shared_ptr<const Shape>& shape, std::vector<Mark>& marks);

// For content that takes a stroke as shapes do.
std::shared_ptr<const Pen> pen_of(const Node& node);

Figure figure_of(Mark mark, const Transform& to_screen, double opacity, Size screen);

}  // namespace scanfill
