#pragma once

#include <functional>
#include <memory>

#include "core/scene/error.hpp"

namespace scanfill {

class Content;
struct PictureOrder;

// How core has a picture read and decoded. It blocks, on any thread. The same order for the same bytes gives the same
// content, for as long as anything holds that.
using PictureLoader = std::function<Result<std::shared_ptr<const Content>>(const PictureOrder&)>;

}  // namespace scanfill
