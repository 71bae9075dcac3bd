#include "core/protocol/json_command.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/color/css_text.hpp"
#include "core/protocol/command_builder.hpp"
#include "core/protocol/help.hpp"

namespace scanfill {
namespace {

// Spells an array of words, of numbers, of points or of rings as the line form does. Words may hold commas, so line
// feeds part them.
class ArrayText {
public:
    int depth() const { return depth_; }
    Written written() const {
        if (has_words_) return {text_, Written::Form::words};
        if (point_size_ == 3) return {text_, Written::Form::triples};
        return {text_, number_depth_ > 1 ? Written::Form::points : Written::Form::numbers};
    }

    // Each returns whether the array can still be one of the four.
    bool open() {
        if (depth_++ == 0) {
            text_.clear();
            number_depth_ = 0;
            has_words_ = false;
            point_size_ = 0;
        }
        numbers_ = 0;
        return depth_ <= (number_depth_ > 0 ? number_depth_ : ring_depth);
    }

    bool add(std::string_view number) {
        if (number_depth_ > 0) {
            text_ += has_words_ ? '\n' : ',';
        }
        text_ += number;
        ++numbers_;
        number_depth_ = number_depth_ > 0 ? number_depth_ : depth_;
        return depth_ == number_depth_;
    }

    bool add_word(std::string_view word) {
        if (!std::exchange(has_words_, true)) std::ranges::replace(text_, ',', '\n');
        return depth_ == 1 && add(word);
    }

    bool close() {
        if (number_depth_ == ring_depth && depth_ == 2) {
            text_ += '/';
        }
        const bool ends_point = depth_ == number_depth_ && depth_ > 1;
        --depth_;
        if (!ends_point) return true;
        if (point_size_ == 0) point_size_ = numbers_;
        return numbers_ == point_size_ && (numbers_ == 2 || numbers_ == 3);
    }

private:
    static constexpr int ring_depth = 3;

    std::string text_;
    bool has_words_ = false;
    int depth_ = 0;
    int number_depth_ = 0;        // where the numbers stand, once one has come
    std::size_t point_size_ = 0;  // once a point has ended
    std::size_t numbers_ = 0;     // since the last [
};

// Takes the parser's events. Members can be read only once the verb is known, so a line whose "cmd" is not first
// goes through twice: the first time only finds the verb.
class JsonCommandReader {
public:
    using Json = nlohmann::json;

    explicit JsonCommandReader(const Limits& limits) : limits_(&limits) {}

    Result<Command> read(std::string_view line) {
        Json::sax_parse(line, this);
        if (!error_ && builder_ && skipped_members_) {
            in_object_ = false;
            has_verb_key_ = false;
            skipped_members_ = false;
            Json::sax_parse(line, this);
        }
        if (error_) {
            return tl::make_unexpected(std::move(*error_));
        }
        if (!builder_) {
            return refuse(ErrorCode::syntax, R"(the object has no "cmd"; name the verb, as in {"cmd":"sync"})");
        }
        return builder_->finish();
    }

    bool start_object(std::size_t /*size*/) { return !std::exchange(in_object_, true) || refuse_structure(); }
    static bool end_object() { return true; }
    static bool binary(const Json::binary_t& /*bytes*/) { return false; }

    bool key(const std::string& name) {
        key_ = name;
        return true;
    }

    bool null() {
        return array_.depth() == 1 ? array_.add_word("null") || refuse_structure()
                                   : scalar({"null", Written::Form::null});
    }
    bool boolean(bool value) { return scalar({value ? "true" : "false", Written::Form::boolean}); }
    bool number_integer(std::int64_t value) { return number(fmt::format_int(value).c_str()); }
    bool number_unsigned(std::uint64_t value) { return number(fmt::format_int(value).c_str()); }
    bool number_float(double /*value*/, const std::string& digits) { return number(digits); }

    bool string(const std::string& text) {
        if (text.find('\0') != std::string::npos) {
            return stop(ErrorCode::syntax, fmt::format("{} holds a NUL; take it out", excerpt(key_)));
        }
        return array_.depth() == 0 ? member({text}) : array_.add_word(text) || refuse_structure();
    }

    bool start_array(std::size_t /*size*/) { return array_.open() || refuse_structure(); }

    bool end_array() {
        if (!array_.close()) {
            return refuse_structure();
        }
        return array_.depth() > 0 || member(array_.written());
    }

    bool parse_error(std::size_t position, const std::string& token, const Json::exception& problem) {
        constexpr int number_overflow = 406;
        if (problem.id == number_overflow) {
            return stop(ErrorCode::value, fmt::format("{} cannot be {}; use a number of at most {} in size",
                                                      excerpt(key_), excerpt(token), largest_number));
        }
        return stop(ErrorCode::syntax, fmt::format("bad JSON at byte {}, in or after {}; send one whole object a line",
                                                   position, excerpt(token)));
    }

private:
    bool number(std::string_view digits) {
        return array_.depth() == 0 ? member({digits}) : array_.add(digits) || refuse_structure();
    }

    bool scalar(const Written& value) { return array_.depth() == 0 ? member(value) : refuse_structure(); }

    // Goes on after a refused value, because a line that is no JSON at all should be told that instead.
    bool member(const Written& value) {
        if (error_) {
            return true;
        }
        if (same_name(key_, "cmd")) {
            note(take_verb(value));
            return error_ || !skipped_members_;
        }
        if (builder_) {
            note(builder_->take(key_, value));
        } else {
            skipped_members_ = true;
        }
        return true;
    }

    Result<void> take_verb(const Written& value) {
        if (std::exchange(has_verb_key_, true)) {
            return refuse(ErrorCode::syntax, "cmd is given twice; give it once");
        }
        if (value.form != Written::Form::text) {
            return refuse(ErrorCode::syntax, R"(cmd must be a string, as in {"cmd":"sync"})");
        }
        const Verb* verb = find_verb(value.text);
        if (verb == nullptr) {
            return unknown_verb(value.text);
        }
        if (!builder_) {
            builder_.emplace(*verb, *limits_);
        }
        return {};
    }

    void note(Result<void>&& result) {
        if (!result) {
            error_ = std::move(result.error());
        }
    }

    bool refuse_structure() {
        return stop(ErrorCode::value, fmt::format("{} cannot have this structure; use a plain value, [number,...], "
                                                  "[[x,y],...], [[x,y,z],...] or an array of such rings",
                                                  excerpt(key_)));
    }

    bool stop(ErrorCode code, std::string message) {
        error_ = Error{code, std::move(message)};
        return false;
    }

    const Limits* limits_;
    std::optional<CommandBuilder> builder_;
    std::optional<Error> error_;
    std::string key_;
    ArrayText array_;
    bool in_object_ = false;
    bool has_verb_key_ = false;
    bool skipped_members_ = false;
};

}  // namespace

Result<Command> parse_json_command(std::string_view line, const Limits& limits) {
    return JsonCommandReader(limits).read(line);
}

}  // namespace scanfill
