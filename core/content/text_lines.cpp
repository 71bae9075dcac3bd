#include "core/content/text_lines.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace scanfill {
namespace {

constexpr double shrinking_precision = 1.01;

enum class Breaking : std::uint8_t { none, between_words, anywhere, ellipsis };

class LineBreaker {
public:
    LineBreaker(PangoFontMap* fonts, const TextStyle& style)
        : context_(pango_font_map_create_context(fonts), g_object_unref), style_(style) {
        pango_context_set_round_glyph_positions(context_.get(), FALSE);
    }

    TextLines lines(const StyledText& text, Breaking breaking, double shrinking = 1) const {
        TextLines result{.scale = shrinking / text.units};
        const std::shared_ptr<PangoLayout> layout(pango_layout_new(context_.get()), g_object_unref);
        pango_layout_set_font_description(layout.get(), text.font.get());
        pango_layout_set_text(layout.get(), text.text.c_str(), -1);
        pango_layout_set_attributes(layout.get(), text.attributes.get());
        pango_layout_set_auto_dir(layout.get(), static_cast<gboolean>(finds_direction_));
        if (!style_.tabs.empty()) set_tabs(layout.get(), text, result.scale);
        if (breaking != Breaking::none && style_.width > 0) {
            const double width = std::ceil((style_.width + fitting_slack) / result.scale);
            pango_layout_set_width(layout.get(), static_cast<int>(std::min(width, widest_line)));
            pango_layout_set_wrap(layout.get(),
                                  breaking == Breaking::between_words ? PANGO_WRAP_WORD : PANGO_WRAP_WORD_CHAR);
            if (breaking == Breaking::ellipsis) pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_END);
        }
        for (const GSList* line = pango_layout_get_lines_readonly(layout.get()); line != nullptr; line = line->next) {
            measure(result.lines.emplace_back(TextLine{layout, static_cast<PangoLayoutLine*>(line->data)}), text);
        }
        return result;
    }

    // Wraps, and leaves out the lines below the box.
    TextLines wrapped(const StyledText& text, bool with_ellipsis) {
        TextLines all = lines(text, Breaking::anywhere);
        if (style_.height == 0) return all;
        double room = (style_.height + fitting_slack) / all.scale;
        const auto is_below = [&](const TextLine& line) { return (room -= line.above + line.below) < 0; };
        const auto end = std::max(std::ranges::find_if(all.lines, is_below), all.lines.begin() + 1);
        if (end == all.lines.end()) return all;
        all.lines.erase(end, all.lines.end());
        if (with_ellipsis) all.lines.back() = ending_in_ellipsis(text, all.lines.back());
        return all;
    }

    TextLines shrunk(const StyledText& text) const {
        const Breaking breaking = style_.height > 0 ? Breaking::between_words : Breaking::none;
        TextLines best = lines(text, breaking);
        if (room_for(best) >= 1) return best;
        // Breaks and tab stops move as the letters shrink, so the largest size that fits takes a search.
        if ((style_.width > 0 && style_.height > 0) || !style_.tabs.empty()) {
            double fits = room_for(best) / (style_.tabs.empty() ? 1 : 4);
            best = lines(text, breaking, fits);
            for (double too_large = 1; too_large > fits * shrinking_precision;) {
                const double middle = std::sqrt(fits * too_large);
                TextLines tried = lines(text, breaking, middle);
                const bool has_room = room_for(tried) >= 1;
                (has_room ? fits : too_large) = middle;
                if (has_room) best = std::move(tried);
            }
        }
        best.scale *= std::min(1.0, room_for(best));
        return best;
    }

private:
    // How many times larger the box is than the lines, on its tighter side.
    double room_for(const TextLines& lines) const {
        const auto ratio = [](double room, double used) {
            return room > 0 ? (room + 2 * fitting_slack) / used : HUGE_VAL;
        };
        return std::min(ratio(style_.width, lines.width()), ratio(style_.height, lines.height()));
    }

    void set_tabs(PangoLayout* layout, const StyledText& text, double scale) const {
        constexpr std::array alignments{PANGO_TAB_LEFT, PANGO_TAB_CENTER, PANGO_TAB_RIGHT};
        const double farthest = widest_line / 2 / static_cast<double>(1 + std::ranges::count(text.text, '\t'));
        g_autoptr(PangoTabArray) tabs = pango_tab_array_new(static_cast<int>(style_.tabs.size()), FALSE);
        // Pango repeats the last gap until it passes the text, and a tiny one would take it long.
        const double least_gap = pango_font_description_get_size(text.font.get()) / 8.0 + 1;
        double at = 0;
        for (int index = 0; const TabStop& stop : style_.tabs) {
            at = std::min(std::max(stop.at / scale, at + least_gap), farthest);
            pango_tab_array_set_tab(tabs, index++, alignments.at(static_cast<int>(stop.align)), static_cast<int>(at));
        }
        pango_layout_set_tabs(layout, tabs);
    }

    // Pango's own heights come from FreeType, which rounds them and cannot scale a font of pictures.
    void measure(TextLine& line, const StyledText& text) const {
        int em = 0;
        const auto make_room = [&](PangoFont* font, int rise) {
            if (font == nullptr) return;
            hb_font_extents_t extents{};
            int size = 0;
            hb_font_get_h_extents(pango_font_get_hb_font(font), &extents);
            hb_font_get_scale(pango_font_get_hb_font(font), nullptr, &size);
            em = std::max(em, size);
            line.above = std::max<double>(line.above, extents.ascender + rise);
            line.below = std::max<double>(line.below, -extents.descender - rise);
        };
        for_each_run(*line.line, [&](const PangoGlyphItem& run) {
            line.width += pango_glyph_string_get_width(run.glyphs) + run.start_x_offset + run.end_x_offset;
            make_room(run.item->analysis.font, run.y_offset);
        });
        if (em == 0) {
            g_autoptr(PangoFont) font = pango_context_load_font(context_.get(), text.font.get());
            make_room(font, 0);
        }
        if (style_.line_height == 0) return;
        const double leading = style_.line_height * em - line.above - line.below;
        line.above += leading / 2;
        line.below += leading / 2;
    }

    // The line again, with the rest of its paragraph and a mark that more follows, cut to the width.
    TextLine ending_in_ellipsis(const StyledText& text, const TextLine& last) {
        const int start = last.line->start_index;
        int length = 0;
        int next = 0;
        pango_find_paragraph_boundary(text.text.c_str() + start, -1, &length, &next);
        StyledText rest = text;
        rest.text = text.text.substr(start, length) + "\u2026";
        rest.attributes = {pango_attr_list_copy(text.attributes.get()), pango_attr_list_unref};
        pango_attr_list_update(rest.attributes.get(), 0, start, 0);
        finds_direction_ = false;
        pango_context_set_base_dir(context_.get(), last.is_right_to_left() ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR);
        const TextLine cut = lines(rest, Breaking::ellipsis).lines.front();
        return {cut.owner, cut.line, cut.width, last.above, last.below};
    }

    std::shared_ptr<PangoContext> context_;
    const TextStyle& style_;
    bool finds_direction_ = true;
};

}  // namespace

double TextLines::width() const {
    return std::ranges::max_element(lines, {}, &TextLine::width)->width * scale;
}

double TextLines::height() const {
    double sum = 0;
    for (const TextLine& line : lines) sum += line.above + line.below;
    return sum * scale;
}

TextLines break_lines(PangoFontMap* fonts, const StyledText& text, const TextStyle& style) {
    LineBreaker breaker(fonts, style);
    switch (style.overflow) {
        case Overflow::wrap: return breaker.wrapped(text, false);
        case Overflow::ellipsis:
            return style.height > 0 ? breaker.wrapped(text, true) : breaker.lines(text, Breaking::ellipsis);
        case Overflow::shrink: return breaker.shrunk(text);
        case Overflow::scroll:
        case Overflow::clip: break;
    }
    return breaker.lines(text, Breaking::none);
}

}  // namespace scanfill
