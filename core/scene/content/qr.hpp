#pragma once

#include "core/content/qr_code.hpp"
#include "core/scene/content.hpp"

namespace scanfill::attr {

inline constexpr std::array<std::string_view, 4> qr_levels{"low", "medium", "quartile", "high"};

inline constexpr auto qr_size = number_attribute("size", 0, not_negative, "The side in pixels, with the quiet zone.");
inline constexpr auto qr_text = text_attribute("text", "What the code says.");
inline constexpr auto qr_background =
    paint_attribute("background", white, "The paint of the light modules and the quiet zone.");
inline constexpr auto quiet_zone =
    number_attribute("quiet-zone", 4, not_negative, "The width of the border, in modules.");
inline constexpr auto qr_level = keyword_attribute("level", QrLevel::medium, qr_levels,
                                                   "Error correction: 7, 15, 25 or 30% of the code may be lost.");

}  // namespace scanfill::attr

namespace scanfill {

Result<ContentPointer> make_qr(const Node& node, const ContentPointer& previous, const Surroundings& surroundings);

}  // namespace scanfill
