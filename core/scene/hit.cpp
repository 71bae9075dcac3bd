#include "core/scene/hit.hpp"

#include <algorithm>

#include "core/geometry/trace.hpp"
#include "core/scene/content.hpp"
#include "core/scene/placement.hpp"

namespace scanfill {
namespace {

// As for pixel centres, a point on a left or top edge is inside.
int winding_at(const Outline& outline, Point point) {
    int winding = 0;
    for (std::size_t i = 0; i < outline.contours.size(); ++i) {
        const std::span<const Point> ring = outline.contour(i);
        Point from = ring.back();
        for (const Point to : ring) {
            const int direction = to.y > from.y ? 1 : -1;
            if ((from.y <= point.y) != (to.y <= point.y) && direction * cross(to - from, point - from) <= 0)
                winding += direction;
            from = to;
        }
    }
    return winding;
}

bool is_named(const Node& node) {
    return !node.id.empty();
}

class HitTest {
public:
    // A node that is not wanted counts for the nearest wanted group above it.
    HitTest(const Scene& scene, std::string_view output, bool (*is_wanted)(const Node&))
        : scene_(scene), output_(output), is_wanted_(is_wanted) {}

    // `point` and `pixel`, the size of a pixel, are in the parent's coordinates.
    std::optional<Slot> search(Slot slot, Point point, double pixel, std::optional<Slot> owner) {
        const SceneEntry& entry = scene_.entry(slot);
        const Node& node = *entry.node;
        if (slot != root_slot && is_wanted_(node)) owner = slot;
        if (!is_shown_on(node, output_) || (!owner && !is_group(node.kind))) return std::nullopt;
        const Transform outwards = to_parent(scene_, slot);
        const std::optional<Transform> inwards = outwards.inverse();
        if (!inwards) return std::nullopt;
        point = (*inwards)(point);
        pixel /= outwards.largest_scale();
        if (const auto clip = node.get(attr::clip); clip && !covers({.shape = clip}, point, pixel)) return std::nullopt;
        if (!is_group(node.kind)) return paints(node, point, pixel) ? owner : std::nullopt;

        std::optional<Slot> top;
        double top_z = 0;
        for (Slot child = entry.last_child; child != no_slot; child = scene_.entry(child).previous_sibling) {
            const double z = scene_.entry(child).node->get(attr::z);
            if (top && z <= top_z) continue;
            if (const std::optional<Slot> found = search(child, point, pixel, owner)) {
                top = found;
                top_z = z;
            }
        }
        return top;
    }

private:
    bool covers(const Region& region, Point point, double pixel) {
        const Box bounds = region.stamps ? region.box : region.bounds();
        if (!(point.x >= bounds.left && point.x < bounds.right && point.y >= bounds.top && point.y < bounds.bottom))
            return false;
        if (!region.shape) return true;
        const Detail detail{flatness * pixel, Box{point.x, point.y, point.x, point.y}.grown(pixel)};
        return is_inside(winding_at(trace(*region.shape, region.pen.get(), detail, scratch_).outline, point),
                         region.rule);
    }

    bool paints(const Node& node, Point point, double pixel) {
        const std::optional<Box> window = node.content ? node.content->window(node) : std::nullopt;
        if (window && !covers({.box = *window}, point, pixel)) return false;
        find_marks(node, marks_);
        return std::ranges::any_of(marks_, [&](const Mark& mark) {
            if (!covers(mark.region, point, pixel)) return false;
            if (!mark.picture) return true;
            const Box& box = mark.region.box;
            const auto index = [](double share, int count) {
                return std::clamp(static_cast<int>(share * count), 0, count - 1);
            };
            return mark.picture->pixel(index((point.x - box.left) / box.width(), mark.picture->width()),
                                       index((point.y - box.top) / box.height(), mark.picture->height())) != 0;
        });
    }

    const Scene& scene_;
    std::string_view output_;
    bool (*is_wanted_)(const Node&);
    std::vector<Mark> marks_;
    Outline scratch_;
};

}  // namespace

std::optional<Slot> hit(const Scene& scene, Point point, std::string_view output) {
    return HitTest(scene, output, is_named).search(root_slot, point, 1, std::nullopt);
}

std::optional<Slot> touched(const Scene& scene, Point point, std::string_view output) {
    return HitTest(scene, output, takes_touch).search(root_slot, point, 1, std::nullopt);
}

bool paints_at(const Scene& scene, Slot slot, Point point, std::string_view output) {
    const std::optional<Transform> inwards = to_scene(scene, scene.entry(slot).parent).inverse();
    return inwards && HitTest(scene, output, is_named).search(slot, (*inwards)(point), inwards->largest_scale(), slot);
}

}  // namespace scanfill
