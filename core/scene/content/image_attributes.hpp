#pragma once

#include "core/content/picture_fit.hpp"
#include "core/scene/attributes.hpp"

namespace scanfill::attr {

inline constexpr std::array<std::string_view, 3> fits{"contain", "cover", "stretch"};

inline constexpr Key<std::string_view> src{
    {.name = "src", .type = ValueType::source, .help = "The file to show. Each time it is sent, it is read again."}};
inline constexpr auto fit = keyword_attribute("fit", Fit::contain, fits,
                                              "Whether the picture lies within w by h, is cropped, or is distorted.");
inline constexpr Attribute image_w = [] {
    Attribute row = variant_attribute(w, ValueType::number, 0, w.help);
    row.varying_default = "the picture's own, or in proportion to h";
    return row;
}();
inline constexpr Attribute image_h = [] {
    Attribute row = variant_attribute(h, ValueType::number, 0, h.help);
    row.varying_default = "the picture's own, or in proportion to w";
    return row;
}();

}  // namespace scanfill::attr
