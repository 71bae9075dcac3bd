#include "core/scene/time/schedule.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <optional>
#include <utility>

#include "core/color/css_text.hpp"
#include "core/scene/error.hpp"

namespace scanfill {
namespace {

namespace chrono = std::chrono;

constexpr int seconds_a_day = 86'400;
constexpr int year_place = 10'000;  // in YYYYMMDD
constexpr std::size_t longest_schedule = 1024;
constexpr int most_edges_searched = 200;

std::optional<int> take_digits(std::string_view& text, std::size_t least, std::size_t most) {
    const std::size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
    if (count < least || count > most) return std::nullopt;
    int number = 0;
    for (const char digit : text.substr(0, count)) number = number * 10 + (digit - '0');
    text.remove_prefix(count);
    return number;
}

std::optional<int> take_weekday(std::string_view& text) {
    constexpr std::array<std::string_view, 7> names{"sunday",   "monday", "tuesday", "wednesday",
                                                    "thursday", "friday", "saturday"};
    const std::string_view word = text.substr(0, text.find_first_of("-."));
    text.remove_prefix(word.size());
    const auto* const found = std::ranges::find_if(
        names, [&](std::string_view name) { return word.size() >= 3 && same_name(word, name.substr(0, word.size())); });
    return found != names.end() ? std::optional(static_cast<int>(found - names.begin())) : std::nullopt;
}

std::optional<int> take_time_of_day(std::string_view& text) {
    const std::optional<int> hour = take_digits(text, 1, 2);
    if (!take_prefix(text, ":")) return std::nullopt;
    const std::optional<int> minute = take_digits(text, 2, 2);
    const std::optional<int> second = take_prefix(text, ":") ? take_digits(text, 2, 2) : 0;
    if (!hour || !minute || !second || *minute > 59 || *second > 59) return std::nullopt;
    const int time = (*hour * 60 + *minute) * 60 + *second;
    return time <= seconds_a_day ? std::optional(time) : std::nullopt;
}

std::optional<int> take_date(std::string_view& text) {
    constexpr int leap_year = 2000;
    const int year = take_digits(text, 4, 4).value_or(0);
    if (year != 0 && !take_prefix(text, "-")) return std::nullopt;
    const std::optional<int> month = take_digits(text, 2, 2);
    const std::optional<int> day = take_prefix(text, "-") ? take_digits(text, 2, 2) : std::nullopt;
    if (!month || !day || !(chrono::year(year != 0 ? year : leap_year) / *month / *day).ok()) return std::nullopt;
    return year * year_place + *month * 100 + *day;
}

// A lone value is a range from itself to itself.
std::optional<std::pair<int, int>> read_range(std::string_view text, std::optional<int> (*take)(std::string_view&)) {
    const std::optional<int> first = take(text);
    const std::optional<int> last = take_prefix(text, "..") || take_prefix(text, "-") ? take(text) : first;
    return first && last && text.empty() ? std::optional(std::pair(*first, *last)) : std::nullopt;
}

bool names_hours(std::string_view word) {
    return word.find(':') != std::string_view::npos;
}

chrono::seconds utc_offset(chrono::sys_seconds time) {
    const std::time_t count = time.time_since_epoch().count();
    std::tm local{};
    localtime_r(&count, &local);
    return chrono::seconds(local.tm_gmtoff);
}

// The first second after `from` that has another offset, or else `to`.
chrono::sys_seconds end_of_offset(chrono::sys_seconds from, chrono::sys_seconds to) {
    const chrono::seconds offset = utc_offset(from);
    if (utc_offset(to) == offset) return to;
    while (to - from > chrono::seconds(1)) {
        const chrono::sys_seconds middle = from + (to - from) / 2;
        (utc_offset(middle) == offset ? from : to) = middle;
    }
    return to;
}

int second_of_day(chrono::sys_seconds local) {
    return static_cast<int>((local - chrono::floor<chrono::days>(local)).count());
}

}  // namespace

tl::expected<void, std::string> Schedule::Rule::add(std::string_view word) {
    const auto is_not = [&](const char* what) { return tl::unexpected(excerpt(word) + " is not " + what); };
    if (names_hours(word)) {
        const auto range = read_range(word, take_time_of_day);
        if (!range || range->first == range->second || range->first == seconds_a_day) {
            return is_not("a range of two different times; use one such as 08:00-18:00, 22:00-06:00 or 00:00-24:00");
        }
        hours.push_back({range->first, range->second});
    } else if (word.front() >= '0' && word.front() <= '9') {
        const auto range = read_range(word, take_date);
        if (!range) return is_not("a date; use one such as 2030-12-24, 12-24 or 12-24..01-06, or hours as 08:00-18:00");
        const auto [first, last] = *range;
        if ((first > year_place) != (last > year_place) || (first > year_place && last < first)) {
            return is_not("a range of dates; put the earlier first, and give both a year or neither");
        }
        dates.push_back({first, last});
    } else {
        const auto range = read_range(word, take_weekday);
        if (!range) return is_not("a day; use mon, tue, wed, thu, fri, sat, sun or a range such as mon-fri");
        for (int day = range->first; day != range->second; day = (day + 1) % 7) weekdays |= 1U << day;
        weekdays |= 1U << range->second;
    }
    return {};
}

bool Schedule::Rule::has_day(chrono::sys_days day) const {
    if (weekdays != 0 && (weekdays >> chrono::weekday(day).c_encoding() & 1U) == 0) return false;
    const chrono::year_month_day date(day);
    const auto in_year = static_cast<int>(unsigned{date.month()} * 100 + unsigned{date.day()});
    return dates.empty() || std::ranges::any_of(dates, [&](Span span) {
               const int key = in_year + (span.first > year_place ? int{date.year()} * year_place : 0);
               return span.first <= span.last ? key >= span.first && key <= span.last
                                              : key >= span.first || key <= span.last;
           });
}

tl::expected<Schedule, std::string> Schedule::parse(std::string_view text) {
    if (text.size() > longest_schedule)
        return tl::unexpected("use at most " + std::to_string(longest_schedule) + " bytes");
    Schedule schedule;
    bool rule_ended = true;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find_first_of(" \t,;"));
        if (word.empty()) {
            rule_ended = rule_ended || text.front() == ';';
            text.remove_prefix(1);
            continue;
        }
        text.remove_prefix(word.size());
        if (std::exchange(rule_ended, false)) schedule.rules_.emplace_back();
        // Days that follow days with their hours start a rule of their own.
        if (const Rule& rule = schedule.rules_.back(); rule.days_came_first && !names_hours(word)) {
            schedule.rules_.emplace_back();
        }
        Rule& rule = schedule.rules_.back();
        rule.days_came_first = names_hours(word) && rule.names_days();
        if (auto added = rule.add(word); !added) return tl::unexpected(std::move(added.error()));
    }
    if (schedule.rules_.empty())
        return tl::unexpected<std::string>("use days, dates or hours, as in mon-fri 08:00-18:00");
    return schedule;
}

bool Schedule::is_on(chrono::sys_seconds local) const {
    const auto today = chrono::floor<chrono::days>(local);
    const int time = second_of_day(local);
    return std::ranges::any_of(rules_, [&](const Rule& rule) {
        if (rule.hours.empty()) return rule.has_day(today);
        return std::ranges::any_of(rule.hours, [&](Span span) {
            if (time >= span.first) return (time < span.last || span.last < span.first) && rule.has_day(today);
            // Hours past midnight belong to the day on which they began.
            return span.last < span.first && time < span.last && rule.has_day(today - chrono::days(1));
        });
    });
}

chrono::seconds Schedule::to_next_edge(chrono::sys_seconds local) const {
    const int time = second_of_day(local);
    int next = seconds_a_day;
    for (const Rule& rule : rules_) {
        for (const Span span : rule.hours) {
            for (const int edge : {span.first, span.last}) next = edge > time ? std::min(next, edge) : next;
        }
    }
    return chrono::seconds(next - time);
}

Schedule::State Schedule::at(WallTime now) const {
    tzset();  // localtime_r need not notice a new zone
    auto time = chrono::floor<chrono::seconds>(now);
    chrono::sys_seconds local = time + utc_offset(time);
    const bool on = is_on(local);
    for (int edges = 0; edges < most_edges_searched && is_on(local) == on; ++edges) {
        time = end_of_offset(time, time + to_next_edge(local));
        local = time + utc_offset(time);
    }
    return {on, time};
}

}  // namespace scanfill
