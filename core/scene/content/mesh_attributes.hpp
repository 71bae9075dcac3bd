#pragma once

#include "core/scene/attributes.hpp"

namespace scanfill {

enum class MeshMode : std::uint8_t { solid, wire, hidden_line };
enum class Shading : std::uint8_t { flat, none };

}  // namespace scanfill

namespace scanfill::attr {

inline constexpr std::array<std::string_view, 3> mesh_modes{"solid", "wire", "hidden-line"};
inline constexpr std::array<std::string_view, 2> shadings{"flat", "none"};

inline constexpr auto yaw = number_attribute("yaw", 0, any_number, "Degrees that the front turns to the right.");
inline constexpr auto pitch = number_attribute("pitch", 0, any_number, "Degrees that the top then tips towards you.");
inline constexpr auto roll = number_attribute("roll", 0, any_number, "Degrees that it then turns clockwise.");
inline constexpr auto fov = number_attribute("fov", 0, {0, 170}, "The angle of view in degrees. 0 has no perspective.");
inline constexpr auto mesh_mode = keyword_attribute("mode", MeshMode::solid, mesh_modes,
                                                    "Draws the faces, all edges, or the edges that can be seen.");
inline constexpr auto shade =
    keyword_attribute("shade", Shading::flat, shadings, "Whether a face darkens as it turns from the light.");

}  // namespace scanfill::attr
