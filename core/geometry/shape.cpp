#include "core/geometry/shape.hpp"

#include "core/geometry/overlap.hpp"

namespace scanfill {

Shape::Shape(Outline outline) : bounds_(outline.bounds()), doubled_(find_doubled_edges(outline)) {
    form_ = std::move(outline);
}

Shape::Shape(Path path) : bounds_(path.bounds()) {
    form_ = std::move(path);
}

Shape Shape::simple(Path path) {
    Shape shape;
    shape.bounds_ = path.bounds();
    shape.form_ = std::move(path);
    return shape;
}

}  // namespace scanfill
