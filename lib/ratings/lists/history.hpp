#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lib/ratings/lists/audience.hpp"
#include "lib/ratings/lists/calendar.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/ratings/lists/result_set.hpp"
#include "lib/ratings/lists/timeline.hpp"
#include "lib/ratings/stats/fit.hpp"

namespace hexarena {

/// How a history is divided into steps. With neither a period nor a number of games, it uses the
/// shortest period that gives at most 24 steps, or 20 equal steps of games if too few games have
/// different dates.
struct HistoryOptions {
    std::optional<Period> period;
    std::int64_t games_per_step = 0; ///< Steps by this many games, in the order of the sources.
    int window = 0; ///< How many periods or steps each rating looks back over; 0 for all.
    /// Called before each step is fitted. It may throw to abandon the work.
    std::function<void()> on_progress;
    std::optional<int> only_player; ///< Leaves out the steps in which this player did not play.
};

/// The ratings at the end of one period.
struct HistoryStep {
    std::string label;
    std::int64_t games = 0;            ///< Played in this step.
    std::vector<ListedPlayer> players; ///< With their games in the window.
};

struct RatingHistory {
    std::string unit; ///< A period's name, or `games`.
    std::vector<HistoryStep> steps;
    std::vector<std::string> notes;
};

/// Makes the steps of a history one at a time, so that its memory follows the games and not the
/// steps times the players.
///
/// It fits the games up to each step afresh, with the options of `overall`, which is the list of
/// all the results. So that newcomers do not shift the scale, a group without an anchor gets the
/// mean that its players have in `overall`. Under the history model nothing is fitted: the steps
/// show the monthly ratings of `overall`.
class HistoryWalk {
public:
    /// `results` and `overall` must outlive it. Throws `UsageError` for a period if no game has a
    /// date, and for a window under the history model.
    HistoryWalk(const ResultSet& results, const RatingList& overall, HistoryOptions options,
                ErrorMethod errors);
    HistoryWalk(const HistoryWalk&) = delete;
    HistoryWalk& operator=(const HistoryWalk&) = delete;

    const Timeline& timeline() const { return timeline_; }

    /// The next step, or nothing after the last.
    std::optional<HistoryStep> next();

    /// Sentences on the steps so far. The first says what each rating rests on.
    std::vector<std::string> notes(Audience audience = Audience::user) const;

private:
    bool follows_months() const { return overall_.options.model == RatingModel::history; }
    bool is_in_window(int number, const Timeline::Step& last) const;
    void count_games(const Timeline::Step& step);
    Fit fit_at(const Timeline::Step& step) const;
    HistoryStep list_at(const Timeline::Step& step);

    const ResultSet& results_;
    const RatingList& overall_;
    HistoryOptions options_;
    FitOptions fit_options_;
    GameTimes times_;
    GameTimes placed_times_; ///< Under the history model, the undated games have times too.
    Timeline timeline_;
    std::vector<bool> is_listed_;
    Activity activity_;
    ScoreSheet scores_;                             ///< Of the games in the window.
    std::vector<const Timeline::Step*> last_steps_; ///< In which each player played, or null.
    std::size_t oldest_ = 0;                        ///< The index of the first step in the window.
    std::size_t next_ = 0;
    std::vector<std::string> cut_off_steps_;
};

/// All the steps of a `HistoryWalk` at once.
RatingHistory rating_history(const ResultSet& results, const RatingList& overall,
                             const HistoryOptions& options, ErrorMethod errors);

} // namespace hexarena
