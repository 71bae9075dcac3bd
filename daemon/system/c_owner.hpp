#pragma once

#include <memory>

namespace scanfill {

template <auto release>
struct ReleaseWith {
    void operator()(auto* object) const { release(object); }
};

// Owns an object of a C library, and frees it with that library's own function.
template <typename T, auto release>
using COwner = std::unique_ptr<T, ReleaseWith<release>>;

}  // namespace scanfill
