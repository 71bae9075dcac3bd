#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>

// Names and numbers as CSS writes them. Commands write theirs the same way.
namespace scanfill {

constexpr char ascii_lower(char character) {
    return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
}

constexpr bool same_name(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, ascii_lower, ascii_lower);
}

// Removes the prefix, in any letter case, if the text starts with it.
constexpr bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool found = same_name(text.substr(0, prefix.size()), prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

// Removes a finite decimal number, with optional sign and exponent, if the text starts with one.
std::optional<double> take_number(std::string_view& text);

// Removes a number and its unit of angle, if it has one. Gives degrees from 0 to 360.
std::optional<double> take_angle(std::string_view& text);

// Where the word is among the names, in any letter case.
std::optional<std::size_t> position_of(std::string_view word, std::span<const std::string_view> names);

// Finds things by name in any letter case. The names and the things must outlive it.
template <typename T>
class NameIndex {
public:
    void add(const T& item) { items_.emplace(item.name, &item); }

    // Null for an unknown name.
    const T* find(std::string_view name) const {
        const auto found = items_.find(name);
        return found == items_.end() ? nullptr : found->second;
    }

private:
    struct Hash {
        std::size_t operator()(std::string_view name) const {
            std::size_t hash = 0;
            for (const char character : name) {
                hash = hash * 31 + static_cast<unsigned char>(ascii_lower(character));
            }
            return hash;
        }
    };
    struct Equal {
        bool operator()(std::string_view a, std::string_view b) const { return same_name(a, b); }
    };

    std::unordered_map<std::string_view, const T*, Hash, Equal> items_;
};

// An index of all the items in a range.
template <typename T, typename Items>
NameIndex<T> index_by_name(const Items& items) {
    NameIndex<T> index;
    for (const T& item : items) {
        index.add(item);
    }
    return index;
}

}  // namespace scanfill
