#include "core/geometry/stamps.hpp"

namespace scanfill {
namespace {

Box box_of_stamp(const Stamps::Stamp& stamp) {
    const Box& box = stamp.shape->bounds();
    return {box.left + stamp.at.x, box.top + stamp.at.y, box.right + stamp.at.x, box.bottom + stamp.at.y};
}

struct MovedCopy {
    Path& path;
    Point by;

    void move(Point to) { path.move_to(to + by); }
    void line(Point to) { path.line_to(to + by); }
    void cubic(Point /*from*/, Point first, Point second, Point to) { path.cubic_to(first + by, second + by, to + by); }
    void arc(const Arc& arc, Point to) { path.arc_to({arc.centre + by, arc.u, arc.v, arc.sweep}, to + by); }
    void close() { path.close(); }
};

}  // namespace

void Stamps::add(std::shared_ptr<const Shape> shape, Point at) {
    if (shape->bounds().empty()) return;
    const Box box = box_of_stamp(stamps_.emplace_back(Stamp{std::move(shape), at}));
    bounds_.add(box);
    largest_ = std::max({largest_, box.width(), box.height()});
}

Shape Stamps::joined(const Box& within) const {
    Path path;
    for (const Stamp& stamp : stamps_) {
        MovedCopy copy{path, stamp.at};
        if (box_of_stamp(stamp).touches(within)) stamp.shape->path()->visit(copy);
    }
    return Shape::simple(std::move(path));
}

}  // namespace scanfill
