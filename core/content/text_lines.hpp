#pragma once

#include "core/content/styled_text.hpp"

namespace scanfill {

// Lengths are in Pango's units.
struct TextLine {
    std::shared_ptr<PangoLayout> owner;
    const PangoLayoutLine* line = nullptr;
    double width = 0;
    double above = 0;  // from the baseline
    double below = 0;

    bool is_right_to_left() const { return line->resolved_dir == PANGO_DIRECTION_RTL; }
};

struct TextLines {
    std::vector<TextLine> lines;  // never empty
    double scale = 1;             // pixels for each of Pango's units

    // In pixels.
    double width() const;
    double height() const;
};

// Shapes the text and fits it to the style's box, as its overflow says. The caller holds the fonts' mutex.
TextLines break_lines(PangoFontMap* fonts, const StyledText& text, const TextStyle& style);

// Calls `visit(PangoGlyphItem&)` from left to right.
void for_each_run(const PangoLayoutLine& line, const auto& visit) {
    for (const GSList* run = line.runs; run != nullptr; run = run->next)
        visit(*static_cast<PangoGlyphItem*>(run->data));
}

}  // namespace scanfill
