#include <fmt/format.h>
#include <pango/pangocairo.h>

#include "core/protocol/quote.hpp"
#include "tests/text/lettering.hpp"

namespace scanfill::test {
namespace {

constexpr Size sheet{640, 200};

// The green of Pango's own unhinted picture, white on black, at 10, 20. Cairo's glyph masks round their places, so
// outlines are filled as a path; emoji have none.
std::vector<int> pangocairo_levels(const std::string& text, int size, bool markup, bool as_path = true) {
    const std::shared_ptr<cairo_surface_t> surface(
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, sheet.width, sheet.height), cairo_surface_destroy);
    const std::shared_ptr<cairo_t> cairo(cairo_create(surface.get()), cairo_destroy);
    const std::shared_ptr<cairo_font_options_t> options(cairo_font_options_create(), cairo_font_options_destroy);
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cairo.get());
    PangoContext* const context = pango_layout_get_context(layout);
    pango_cairo_context_set_font_options(context, options.get());
    pango_cairo_context_set_resolution(context, 72);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_layout_context_changed(layout);
    g_autoptr(PangoFontDescription) font =
        pango_font_description_from_string(fmt::format("sans-serif {}px", size).c_str());
    pango_layout_set_font_description(layout, font);
    (markup ? pango_layout_set_markup : pango_layout_set_text)(layout, text.c_str(), -1);
    cairo_set_source_rgb(cairo.get(), 1, 1, 1);
    cairo_move_to(cairo.get(), 10, 20);
    (as_path ? pango_cairo_layout_path : pango_cairo_show_layout)(cairo.get(), layout);
    cairo_fill(cairo.get());
    cairo_surface_flush(surface.get());
    std::vector<int> levels;
    const auto* const words = reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(surface.get()));
    for (const std::uint32_t word : std::span(words, sheet.width * sheet.height)) levels.push_back(word >> 8 & 255);
    return levels;
}

// The sum of the differences, as a share of the reference's ink.
double error_against_pangocairo(const std::string& text, int size, bool markup = false, bool as_path = true) {
    std::string command = "text 10 20 ";
    quote(text, command);
    const Picture ours = render(fmt::format("{} size={} markup={}", command, size, markup), sheet);
    double ink = 0;
    double error = 0;
    for (int index = 0; const int level : pangocairo_levels(text, size, markup, as_path)) {
        ink += level;
        error += std::abs(level - ours.level(index % sheet.width, index / sheet.width));
        ++index;
    }
    REQUIRE(ink > 128 * size);
    return error / ink;
}

TEST_CASE("Each script matches pangocairo's unhinted picture") {
    for (const char* text : {"Office AVATAR, naïve", "اللُّغَة", "مرحبا بالعالم", "שָׁלוֹם עולם", "Gate 12 שער", "हिन्दी", "ทิ๋",
                             "สวัสดีครับ", "日本語 中文 한국어", "it's \"<b>\" %s\nfill=red &amp;"}) {
        // Small glyphs stand up to 1/8 of a pixel off, which counts for more where stems are thin.
        for (const auto& [size, most] : {std::pair{24, 0.08}, {48, 0.04}, {110, 0.015}}) {
            CAPTURE(text, size);
            CHECK(error_against_pangocairo(text, size) < most);
        }
    }
}

TEST_CASE("Markup's weights, sizes and rules match pangocairo's") {
    for (const char* text : {"<b>bold</b> <i>italic</i> <tt>mono</tt>", "a<span size='70pt'>B</span><small>c</small>",
                             "<u>under</u> <s>through</s>", "x<sup>2</sup> <span letter_spacing='8192'>wide</span>"}) {
        CAPTURE(text);
        CHECK(error_against_pangocairo(text, 48, true) < 0.04);
    }
}

TEST_CASE("Emoji match pangocairo's pictures") {
    CHECK(error_against_pangocairo("😀👍🏽🚆", 100, false, false) < 0.04);
}

}  // namespace
}  // namespace scanfill::test
