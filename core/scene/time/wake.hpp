#pragma once

#include <algorithm>
#include <optional>

#include "core/scene/moment.hpp"

namespace scanfill {

// When something next changes: at the first of the two times to come. An elapsed time that has come means motion.
struct Wake {
    std::optional<Seconds> elapsed;
    std::optional<WallTime> wall;

    void add(Seconds time) { elapsed = std::min(elapsed.value_or(time), time); }
    void add(WallTime time) { wall = std::min(wall.value_or(time), time); }

    friend bool operator==(const Wake&, const Wake&) = default;
};

}  // namespace scanfill
