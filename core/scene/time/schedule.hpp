#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "core/scene/moment.hpp"

namespace scanfill {

// The value of `when`: days, dates and hours in the process's time zone.
class Schedule {
public:
    struct State {
        bool is_on = false;
        WallTime until;  // when it changes; if that is months away, some time before
    };

    // The error says what would do.
    static tl::expected<Schedule, std::string> parse(std::string_view text);

    State at(WallTime now) const;

private:
    struct Span {
        int first = 0;
        int last = 0;
    };

    // An empty member allows everything.
    struct Rule {
        std::uint8_t weekdays = 0;     // bit 0 is Sunday
        std::vector<Span> dates;       // as YYYYMMDD, or MMDD for every year; `last` is included
        std::vector<Span> hours;       // in seconds of the day; `last` is not included
        bool days_came_first = false;  // and then hours

        tl::expected<void, std::string> add(std::string_view word);
        bool names_days() const { return weekdays != 0 || !dates.empty(); }
        bool has_day(std::chrono::sys_days day) const;
    };

    // `local` is what a clock on the wall reads.
    bool is_on(std::chrono::sys_seconds local) const;
    std::chrono::seconds to_next_edge(std::chrono::sys_seconds local) const;

    std::vector<Rule> rules_;
};

}  // namespace scanfill
