#include "core/protocol/value_text.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>

#include "core/color/css_color.hpp"
#include "core/content/plot.hpp"
#include "core/protocol/pixels_uri.hpp"
#include "core/protocol/quote.hpp"
#include "core/scene/attributes.hpp"

namespace scanfill {
namespace {

enum class Notation : std::uint8_t { word, json };

// Visits the members of a Value, of a Paint and of a fallback.
class ValueWriter {
public:
    ValueWriter(std::string& output, const Attribute& attribute, Notation notation)
        : output_(&output), attribute_(&attribute), is_json_(notation == Notation::json) {}

    void write(const Value* given) const {
        if (given != nullptr) {
            std::visit(*this, *given);
        } else {
            std::visit(*this, attribute_->fallback);
        }
    }

    void operator()(std::monostate /*nothing*/) const {
        if (attribute_->type == ValueType::numbers || attribute_->type == ValueType::series) {
            numbers({});
        } else if (is_json_ && attribute_->type != ValueType::paint) {
            *output_ += "null";
        } else {
            text("none");
        }
    }

    void operator()(double number) const {
        std::array<char, 32> digits{};
        output_->append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
    }

    void operator()(bool toggle) const { *output_ += toggle ? either("true", "on") : either("false", "off"); }
    void operator()(Keyword keyword) const { text(attribute_->keywords[keyword.index]); }
    void operator()(Color color) const { plain_text(format_css_color(color)); }
    void operator()(const Paint& paint) const { std::visit(*this, paint); }
    void operator()(Point point) const { numbers(std::array{point.x, point.y}); }
    void operator()(const Shared<Gradient>& gradient) const { text(gradient.data->text); }
    void operator()(const Shared<WrittenPath>& path) const { text(path.data->text); }
    void operator()(const Shared<std::string>& name) const { text(*name.data); }
    void operator()(const Shared<std::vector<double>>& list) const { numbers(*list.data); }

    void operator()(KeywordSet chosen) const {
        std::vector<std::string_view> names;
        for (std::size_t index = 0; index < attribute_->keywords.size(); ++index) {
            if (chosen.has(index)) names.push_back(attribute_->keywords[index]);
        }
        list(names.size(), ",", [&](std::size_t index) { plain_text(names[index]); });
    }

    void operator()(const Shared<Bitmap>& bitmap) const {
        if (bitmap.data->width() == 0 || bitmap.data->height() == 0) {
            (*this)(std::monostate());
            return;
        }
        *output_ += '"';  // the padding of base64 would end a word
        append_pixels_uri(*output_, *bitmap.data);
        *output_ += '"';
    }

    void operator()(const Outline& outline) const { rings(outline, {}); }
    void operator()(const Shared<Shape>& shape) const { (*this)(*shape.data->outline()); }
    void operator()(const Shared<SpaceShape>& shape) const { rings(*shape.data->flat.outline(), shape.data->depths); }

private:
    std::string_view either(std::string_view in_json, std::string_view in_word) const {
        return is_json_ ? in_json : in_word;
    }

    template <typename WriteItem>
    void list(std::size_t count, std::string_view separator, const WriteItem& write_item) const {
        *output_ += either("[", "");
        for (std::size_t index = 0; index < count; ++index) {
            *output_ += index > 0 ? separator : "";
            write_item(index);
        }
        *output_ += either("]", "");
    }

    void numbers(std::span<const double> all) const {
        list(all.size(), ",",
             [&](std::size_t index) { all[index] == series_gap ? void(*output_ += "null") : (*this)(all[index]); });
    }

    void rings(const Outline& outline, std::span<const double> depths) const {
        // A list that is a positional may run over many words, which are easier to read.
        const bool is_one_word = is_json_ || attribute_->type == ValueType::shape;
        std::size_t next = 0;
        const auto ring = [&](std::size_t index) {
            list(outline.contour(index).size(), is_one_word ? "," : " ", [&](std::size_t /*corner*/) {
                const Point point = outline.points[next];
                depths.empty() ? (*this)(point) : numbers(std::array{point.x, point.y, depths[next]});
                ++next;
            });
        };
        if (outline.contours.empty()) {
            *output_ += either("[]", "/");
        } else if (outline.contours.size() == 1) {
            ring(0);
        } else {
            list(outline.contours.size(), either(",", "/"), ring);
        }
    }

    void text(std::string_view any) const { is_json_ ? quote(any, *output_) : append_word(*output_, any); }

    void plain_text(std::string_view plain) const {
        output_->append(either("\"", "")).append(plain).append(either("\"", ""));
    }

    std::string* output_;
    const Attribute* attribute_;
    bool is_json_;
};

}  // namespace

void append_json(std::string& json, const Attribute& attribute, const Value* given) {
    ValueWriter(json, attribute, Notation::json).write(given);
}

void append_json_rings(std::string& json, const Outline& outline) {
    const bool is_lone = outline.contours.size() == 1;
    json += is_lone ? "[" : "";
    ValueWriter(json, attr::points, Notation::json)(outline);
    json += is_lone ? "]" : "";
}

void append_word(std::string& line, const Attribute& attribute, const Value* given) {
    ValueWriter(line, attribute, Notation::word).write(given);
}

void append_word(std::string& line, std::string_view text) {
    // Without an = in it, an argument is quoted whole or not at all.
    text.find('=') == std::string_view::npos ? quote_argument(text, line) : quote(text, line);
}

}  // namespace scanfill
