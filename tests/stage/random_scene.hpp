#pragma once

#include "tests/support/random.hpp"

namespace scanfill::test {

// A drawing command of any verb, with any paint, stroke, transform and clip.
std::string random_shape(Random& random, Size size);

// Any command that changes a scene. Many name nodes that do not exist, and are refused.
std::string random_change(Random& random, Size size);

}  // namespace scanfill::test
