#pragma once

#include "core/scene/error.hpp"
#include "core/scene/moment.hpp"
#include "core/scene/node.hpp"

namespace scanfill {

// One attribute on its way. The node's own setting is the value that it ends on, or starts from if it never ends.
struct Animation {
    const Attribute* attribute = nullptr;
    Value from;
    Value to;
    Seconds delay{};
    Seconds start{};  // after the delay
    Seconds duration{};
    double runs = 1;  // may be infinite
    Ease ease = Ease::linear;
    bool alternates = false;
    std::uint64_t serial = 0;  // rises, and is shared by the attributes of one command

    bool is_endless() const;
    Seconds end() const { return start + duration * runs; }
    Value at(Seconds now) const;
};

// Oldest first.
struct Animations {
    std::vector<Animation> all;
};

// How far along a run is after `share` of its time. Both go from 0 to 1.
double eased(Ease ease, double share);

// `given` is the settings of an `animate`: its timing, and the values to reach.
Result<void> check_animation(const Node& node, const Settings& given);
// The node with that animation begun, but with no content.
Node with_animation(const Node& node, const Settings& given, Seconds now);
// Those of the node's animations that are not over, and whose attributes are neither set nor reset.
std::shared_ptr<const Animations> animations_left(const Node& node, const Settings& set,
                                                  std::span<const Attribute* const> reset, Seconds now);

}  // namespace scanfill
