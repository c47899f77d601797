#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hexarena {

/// A day as the number YYYYMMDD, or `no_day`. It is the compact form of a `Date`, in which millions
/// of rated games hold theirs. A later day has a greater number.
using Day = std::int32_t;
inline constexpr Day no_day = 0;

/// The first day of the date that `parse_date` finds in the text, or `no_day` if it finds none.
Day parse_day(std::string_view date);

/// The length of the steps in which a rating history is shown.
enum class Period : std::uint8_t { day, week, month, quarter, year };

std::string_view name_of(Period period);
std::optional<Period> parse_period(std::string_view name);

/// The number of the period that contains `day`. Consecutive periods have consecutive numbers.
/// Weeks begin on Monday.
int period_number(Day day, Period period);

/// The inverse of `period_number` for days. Years are kept within 1 to 9999.
Day day_with_number(int number);

/// The first day of the month with this `period_number`.
Day first_day_of_month(int number);

/// The name of the period that contains `day`, such as `2024-03-09`, `2024-W10`, `2024-03`,
/// `2024-Q1` or `2024`.
std::string period_label(Day day, Period period);

// When rated games were played. Little Golem's records have no dates, but they are numbered in the
// order in which they began, and the names of its monthly events tie some numbers to months.

/// The number in a game's name such as `game #1234`, or 0.
std::int32_t site_game_number(std::string_view name);

/// The first day of the month in an event such as `hex.mc.2004.jun.1.17`, or `no_day`. Only a
/// first round has one, since later rounds begin months later.
Day month_of_site_event(std::string_view event);

/// Estimates days from game numbers.
class SiteCalendar {
public:
    /// `numbers` has the game numbers that are known to be from each month.
    explicit SiteCalendar(const std::map<Day, std::vector<std::int32_t>>& numbers);

    /// Without known months the days keep their distances, but are not real dates.
    bool knows_dates() const { return knows_dates_; }

    /// Interpolates between the known months, and beyond them counts 100,000 games to a year.
    Day day_of(std::int32_t number) const;

private:
    std::map<std::int32_t, int> days_; ///< Day numbers that grow with the game numbers.
    bool knows_dates_ = false;
};

/// When each game of a `ResultSet` was played.
struct GameTimes {
    enum class Source : std::uint8_t {
        dates,
        monthly_events, ///< Some of the days are estimated from game numbers.
        game_numbers,   ///< The days are not real dates, and are shown as game numbers.
    };

    Source source = Source::dates;
    std::vector<Day> days; ///< `no_day` for a game whose time is unknown.

    /// The name of the period that contains `day`, or else of a game number from about that day.
    std::string label(Day day, Period period) const;

    /// A sentence on where the times come from. Empty for plain dates.
    std::string note() const;
};

} // namespace hexarena
