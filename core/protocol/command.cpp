#include "core/protocol/command.hpp"

#include <fmt/format.h>

#include <optional>

#include "core/protocol/help.hpp"
#include "core/protocol/utf8.hpp"
#include "core/protocol/values.hpp"
#include "core/protocol/words.hpp"

namespace scanfill {
namespace {

Result<void> check_encoding(std::string_view line) {
    const std::size_t bad = std::min(valid_utf8_length(line), line.find('\0'));
    if (bad == line.size()) {
        return {};
    }
    return refuse(ErrorCode::syntax, fmt::format("byte {} of the line is 0x{:02x}; use UTF-8 text with no NUL", bad + 1,
                                                 static_cast<unsigned char>(line[bad])));
}

// Gives each word after the verb to the attribute that it is for.
class CommandBuilder {
public:
    CommandBuilder(const Verb& verb, const Limits& limits) : command_{.verb = &verb}, verb_(&verb), limits_(&limits) {
        // A node keeps this memory, so it is sized for the usual case: the positionals and a fill.
        command_.settings.reserve(verb.action == Action::draw ? verb.positionals.size() + 1 : 0);
    }

    Result<void> take(const Word& word) {
        if (list_ && !word.is_named()) {
            return list_->read(word.text);
        }
        if (const Attribute* positional = positional_for(word)) {
            ++positionals_taken_;
            return is_list(*positional) ? list_.emplace(*positional, *limits_).read(word.text)
                                        : assign(*positional, word.text);
        }
        if (!word.is_named()) {
            return refuse(ErrorCode::syntax,
                          fmt::format("{} is a word too many; use {}", excerpt(word.text), usage(*verb_)));
        }
        return end_positionals().and_then([&] { return take_named(word); });
    }

    Result<Command> finish() {
        return end_positionals().map([this] { return std::move(command_); });
    }

private:
    static bool is_list(const Attribute& attribute) { return attribute.type == ValueType::points; }

    const Attribute* positional_for(const Word& word) const {
        if (positionals_taken_ == verb_->positionals.size()) {
            return nullptr;
        }
        const Attribute* next = verb_->positionals[positionals_taken_];
        const bool goes_by_count = positionals_taken_ < verb_->required_positionals() && !is_list(*next);
        return goes_by_count || !word.is_named() ? next : nullptr;
    }

    Result<void> end_positionals() {
        if (positionals_taken_ < verb_->required_positionals()) {
            return refuse(ErrorCode::syntax, fmt::format("no value for {}; use {}",
                                                         verb_->positionals[positionals_taken_]->name, usage(*verb_)));
        }
        positionals_taken_ = verb_->positionals.size();
        if (!list_) {
            return {};
        }
        Result<void> stored = store(list_->attribute(), list_->finish());
        list_.reset();
        return stored;
    }

    Result<void> take_named(const Word& word) {
        const Attribute* attribute = find_attribute(word.name());
        const bool is_set = verb_->action == Action::set;  // checked against its node when it runs
        if (attribute == nullptr || !(is_set || verb_->takes(*attribute))) {
            return unknown_attribute(*verb_, word.name());
        }
        if (attribute == &attr::id ? !command_.id.empty() : command_.settings.has(*attribute)) {
            return refuse(ErrorCode::syntax, is_set && attribute == &attr::id
                                                 ? "a node keeps its id; remove it, and draw it with the new one"
                                                 : fmt::format("{} is given twice; give it once", attribute->name));
        }
        return assign(*attribute, word.value());
    }

    Result<void> assign(const Attribute& attribute, std::string_view text) {
        if (&attribute == &attr::id) {
            return parse_name(attribute, text).map([this](std::string_view id) { command_.id = id; });
        }
        return store(attribute, parse_value(attribute, text, *limits_));
    }

    Result<void> store(const Attribute& attribute, Result<Value>&& parsed) {
        return std::move(parsed).map([&](Value&& value) { command_.settings.set(attribute, std::move(value)); });
    }

    Command command_;
    const Verb* verb_;
    const Limits* limits_;
    std::size_t positionals_taken_ = 0;
    std::optional<PointsReader> list_;  // while its words are still coming
};

Result<Command> read_command(WordReader words, const Limits& limits) {
    const Result<Word> first = words.next();
    if (!first) {
        return tl::make_unexpected(first.error());
    }
    const Verb* verb = find_verb(first->text);
    if (verb == nullptr) {
        return unknown_verb(first->text);
    }
    CommandBuilder builder(*verb, limits);
    while (!words.at_end()) {
        if (auto taken = words.next().and_then([&](const Word& word) { return builder.take(word); }); !taken) {
            return tl::make_unexpected(std::move(taken.error()));
        }
    }
    return builder.finish();
}

}  // namespace

Result<Command> parse_command(std::string_view line, const Limits& limits) {
    line = without_framing(line);
    if (line.size() > limits.line_bytes) {
        return tl::make_unexpected(line_too_long(limits));
    }
    return check_encoding(line).and_then([&] { return read_command(WordReader(line), limits); });
}

Error line_too_long(const Limits& limits) {
    return {ErrorCode::limit, fmt::format("a line may have at most {} bytes", limits.line_bytes)};
}

}  // namespace scanfill
