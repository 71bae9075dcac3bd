#include "core/protocol/suggestion.hpp"

#include <numeric>
#include <vector>

#include "core/color/css_text.hpp"
#include "core/scene/error.hpp"

namespace scanfill {
namespace {

constexpr std::size_t most_slips = 2;

// How many letters must be added, dropped, changed or swapped with a neighbour to turn the word into the name.
std::size_t edit_distance(std::string_view word, std::string_view name) {
    const std::size_t columns = name.size() + 1;
    std::vector<std::size_t> table((word.size() + 1) * columns);
    const auto cost = [&](std::size_t row, std::size_t column) -> std::size_t& {
        return table[row * columns + column];
    };
    const auto same = [&](std::size_t row, std::size_t column) {
        return ascii_lower(word[row - 1]) == name[column - 1];
    };
    std::iota(&cost(0, 0), &cost(0, 0) + columns, 0);
    for (std::size_t row = 1; row <= word.size(); ++row) {
        cost(row, 0) = row;
        for (std::size_t column = 1; column < columns; ++column) {
            std::size_t best = std::min({cost(row - 1, column) + 1, cost(row, column - 1) + 1,
                                         cost(row - 1, column - 1) + (same(row, column) ? 0 : 1)});
            if (row > 1 && column > 1 && same(row, column - 1) && same(row - 1, column)) {
                best = std::min(best, cost(row - 2, column - 2) + 1);
            }
            cost(row, column) = best;
        }
    }
    return table.back();
}

}  // namespace

std::optional<std::string> suggest(std::string_view word, std::span<const std::string_view> names) {
    std::string_view nearest;
    std::size_t too_far = std::min(most_slips, (word.size() + 1) / 3) + 1;  // short words are all alike
    for (const std::string_view name : names) {
        const std::size_t distance = word.size() < name.size() + too_far ? edit_distance(word, name) : too_far;
        if (distance < too_far) {
            nearest = name;
            too_far = distance;
        }
    }
    return nearest.empty() ? std::nullopt : std::optional("did you mean " + excerpt(nearest) + '?');
}

std::string list_choices(std::span<const std::string_view> names) {
    std::string list;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (index > 0) {
            list += index + 1 == names.size() ? " or " : ", ";
        }
        list += names[index];
    }
    return list;
}

std::string suggest_or_list(std::string_view word, std::span<const std::string_view> names) {
    return suggest(word, names).value_or("use " + list_choices(names));
}

}  // namespace scanfill
