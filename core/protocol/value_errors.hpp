// What to say about a value that will not do.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/scene/attribute.hpp"
#include "core/scene/error.hpp"

namespace scanfill {

// What would do as the attribute's value, such as "on or off".
std::string accepted_values(const Attribute& attribute);

// With no advice, it says what is accepted.
tl::unexpected<Error> bad_value(const Attribute& attribute, std::string_view text,
                                const std::optional<std::string>& advice = std::nullopt);

}  // namespace scanfill
