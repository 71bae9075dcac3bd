#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/raster/damage.hpp"
#include "core/scene/band_index.hpp"
#include "core/scene/marks.hpp"

namespace scanfill {

class Band;

// The visible nodes of a scene as figures on one screen, indexed by band. It follows the scene from state to state, so
// that a frame costs what changed and not what exists.
class Cast {
public:
    // `output` is the name of the screen; with none, nodes show whichever screen they ask for.
    explicit Cast(Size screen, std::string output = {});

    // Moves on from `older`, the scene of the last call or at first an empty one, and adds where the two differ.
    void update(const Scene& scene, const Scene& older, const Transform& to_screen, Damage& damage);

    // Threads may call it at the same time.
    void draw(Band& band) const { draw_role(root_slot, band); }

private:
    class Update;

    struct Order {
        double z = 0;
        std::uint64_t arrival = 0;

        friend auto operator<=>(const Order&, const Order&) = default;
    };

    // What a group hands down to its children.
    struct Setting {
        Transform to_screen;
        PixelBox window;  // all that its own clip and those above it let through

        friend bool operator==(const Setting&, const Setting&) = default;
    };

    // A visible group, or a leaf that is more than one plain figure.
    struct Compound {
        std::vector<Figure> figures;  // a leaf's, back to front, or all the faces of a depth group as one
        std::unique_ptr<Figure> clip;
        std::unique_ptr<Figure> window;  // of a leaf's content
        std::int16_t opacity = full_fraction;
        bool seamless = false;
        bool is_group = false;
        bool has_depth = false;
        bool index_is_stale = false;
        Setting setting;
        BandIndex children;
    };

    // A node's part in the picture. One inside a hidden group has none.
    struct Role {
        Order order;
        PixelBox box;               // a large group's may be larger than its children need
        Slot parent = no_slot;      // the group whose index lists it
        std::uint32_t cast_in = 0;  // the number of the update that last built it
        std::unique_ptr<Compound> compound;
    };

    void draw_role(Slot slot, Band& band) const;

    Size screen_;
    std::string output_;
    std::optional<Transform> to_screen_;
    std::uint32_t updates_ = 0;
    std::vector<Role> roles_;      // by slot
    std::vector<Figure> figures_;  // by slot, for a role with no compound
    std::vector<Mark> marks_;      // scratch
};

}  // namespace scanfill
