#pragma once

#include <pango/pango.h>

#include <memory>
#include <string_view>
#include <tl/expected.hpp>

#include "core/content/text_style.hpp"

namespace scanfill {

// No line is wider than this many of Pango's units, which are ints.
inline constexpr double widest_line = 1 << 30;

// A text as Pango takes it. Unhinted text scales exactly, so most texts are laid out at one large size whatever their
// own: they share Pango's fonts, and lose nothing to rounding. One that might overflow an int gets a smaller size.
struct StyledText {
    std::string text;  // valid UTF-8, without its tags
    std::shared_ptr<PangoAttrList> attributes;
    std::shared_ptr<PangoFontDescription> font;
    double units = 1;  // Pango's, for each pixel
};

// Fails, with the reason, on bad markup.
tl::expected<StyledText, std::string> style_text(std::string_view text, const TextStyle& style);

}  // namespace scanfill
