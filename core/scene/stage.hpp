#pragma once

#include <vector>

#include "core/color/surface.hpp"
#include "core/raster/crew.hpp"
#include "core/raster/figure.hpp"
#include "core/scene/band_index.hpp"
#include "core/scene/scene.hpp"

namespace scanfill {

// A scene laid out on one screen, so that a frame costs what changed and not what exists. For one thread.
class Stage {
public:
    explicit Stage(Size screen);

    // Takes the next state of the scene, and returns where it looks different: everywhere, the first time. The result
    // lasts until the next call.
    const Damage& show(Scene snapshot);

    // Draws the damaged tiles from the shapes' points. Each of their pixels is written once, and none is read.
    void draw(const Damage& damage, const Surface& surface, Crew& crew) const;

private:
    struct Order {
        double z = 0;
        std::uint64_t arrival = 0;

        friend auto operator<=>(const Order&, const Order&) = default;
    };

    void restage(Slot slot);
    void rebuild_index();
    auto behind() const {
        return [this](Slot a, Slot b) { return orders_[a] < orders_[b]; };
    }

    Size screen_;
    Scene scene_;
    bool shown_ = false;
    Damage damage_;
    std::vector<Figure> figures_;  // by slot
    std::vector<Order> orders_;    // by slot
    BandIndex index_;
    // Once changing the index has moved this many more entries, building it anew is cheaper.
    std::int64_t index_moves_left_ = 0;
};

}  // namespace scanfill
