#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lib/ratings/lists/calendar.hpp"
#include "lib/ratings/lists/result_set.hpp"
#include "lib/ratings/stats/fit.hpp"
#include "lib/ratings/stats/whole_history.hpp"

namespace hexarena {

enum class RatingModel : std::uint8_t {
    constant,  ///< A player has one strength, as an engine does. Users call it `static`.
    history,   ///< Strength changes with time and experience; see `fit_whole_history`.
    automatic, ///< Whichever suits the results; see `choose_model`. Users call it `auto`.
};

/// Why a model was chosen.
enum class ModelReason : std::uint8_t {
    named, ///< The options name it.
    drift, ///< This and the next three are options that only one model takes.
    prior,
    anchors,
    window,
    undated, ///< At least half the games have no time.
    short_span,
    engines,
    people,
};

constexpr std::string_view name_of(RatingModel model) {
    constexpr std::array<std::string_view, 3> names{"static", "history", "auto"};
    return names[static_cast<std::size_t>(model)];
}

/// A rating is provisional with fewer games than this, or with a larger standard error. The
/// history model allows more, since even a regular's strength may have drifted.
inline constexpr std::int64_t least_established_games = 10;
constexpr double largest_established_error(RatingModel model) {
    return model == RatingModel::history ? 150 : 200 / errors_in_margin;
}

struct RatingOptions {
    FitOptions fit; ///< Its anchors are replaced by those named below.
    /// Without any, the `ResultSet::anchors` apply.
    std::vector<std::pair<std::string, Estimate>> anchors;
    std::int64_t least_games = 0; ///< Players with fewer games are rated but not listed.
    RatingModel model = RatingModel::automatic;
    std::optional<double> drift; ///< Fixes that constant of the history model.
    bool lists_provisional = true;
    bool lists_inactive = true;
    std::optional<int> always_listed; ///< The number of a player whom no option leaves out.
    bool names_prior = false; ///< Whether `fit.prior` was asked for, even at its default value.
    bool has_window = false;  ///< Whether it is for a history with a `HistoryOptions::window`.
    bool takes_stored_anchors = true; ///< If false, the `ResultSet::anchors` never apply.
};

/// One line of a rating list.
struct ListedPlayer {
    int number = 0; ///< In the `ResultSet` and the `Fit`.
    std::string name;
    int rank = 0; ///< From 1 in each group.
    /// With a prior, it has a `bound` only if the player won or lost every game.
    Rating rating;
    std::int64_t games = 0;
    double wins = 0; ///< A draw counts as half.
    bool is_anchor = false;
    std::optional<double> superiority; ///< Over the next listed player of the group.
    bool is_cut_off = false;           ///< There are anchors, and no chain of games leads to one.
    bool is_provisional = false;
    bool is_inactive = false;
    std::string last_played;         ///< The month of the last game; empty if that is unknown.
    bool has_played_in_step = false; ///< Only in a step of a history.
};

/// The ratings, with the facts that the notes on them need.
struct RatingList {
    RatingOptions options; ///< With the model that was chosen, and the anchors that apply.
    ModelReason model_reason = ModelReason::named;
    Fit fit;
    std::vector<std::string> names;    ///< Of all players, by number.
    std::vector<ListedPlayer> players; ///< Group by group, best first.
    std::int64_t games = 0;
    std::int64_t pairs = 0; ///< The opening pairs that the errors allow for.
    std::map<LeftOut, std::int64_t> left_out;
    std::vector<std::string> unused_aliases;
    std::int64_t repeats = 0; ///< Games with the seats and the moves of an earlier one.
    std::int64_t copies = 0;  ///< The repeats that add no evidence, and so are left out of the fit.
    std::int64_t unplayed = 0; ///< The rated games in which a player never moved.
    std::int64_t seatless = 0; ///< The rated games whose seats are unknown.
    Mixture mixture;
    double years = 0; ///< From the first game to the last; 0 unless most games have a time.
    GameTimes::Source time_source = GameTimes::Source::dates;
    /// What dates the games that have only a number, if `time_source` is `monthly_events`.
    std::optional<SiteCalendar> calendar;

    // Only for the history model.
    std::vector<std::vector<MonthlyRating>> months;
    HistoryConstants constants;
    std::int64_t undated = 0;             ///< The games that were placed in time by others.
    std::vector<std::string> stray_dates; ///< Those of `drop_stray_dates`.

    /// Whether tables show who is provisional or inactive, which means little within one event.
    bool shows_status() const { return options.model == RatingModel::history || years > 0.5; }
};

/// The games and wins of each player, copies included.
struct ScoreSheet {
    explicit ScoreSheet(std::size_t players) : games(players), wins(players) {}

    /// A `count` of -1 takes a game back.
    void add(const RatedGame& game, int count = 1);

    std::vector<std::int64_t> games;
    std::vector<double> wins;
};

/// The lines of the players who are to be shown, group by group and best first.
std::vector<ListedPlayer> list_players(const std::vector<std::string>& names,
                                       const ScoreSheet& scores, const Fit& fit,
                                       const RatingOptions& options,
                                       const std::function<bool(const ListedPlayer&)>& is_shown);

/// Rates the results, of which there may be none. Throws `UsageError` for options that cannot
/// apply, such as an anchor that matches nobody.
RatingList rate(const ResultSet& results, const RatingOptions& options = {});

/// A player is inactive whose last game is more days than this before the last of all.
inline constexpr int days_until_inactive = 365;

/// The last game of each player so far, which says who is inactive.
class Activity {
public:
    Activity(const GameTimes& times, std::size_t players) : times_(times), last_(players) {}

    void add(const RatedGame& game, Day day);
    bool is_inactive(int player) const;

    /// Sets `is_inactive` and `last_played`.
    void mark(std::vector<ListedPlayer>& players) const;

private:
    const GameTimes& times_;
    std::vector<Day> last_;
    Day latest_ = no_day;
};

/// Parses `NAME=ELO` or `NAME=ELO:SE`. The name may itself contain `=`. Throws `UsageError` for
/// other text.
std::pair<std::string, Estimate> parse_anchor(std::string_view text);

} // namespace hexarena
