#include "lib/ratings/lists/history.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <numeric>

#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/ratings/lists/rating_notes.hpp"

namespace hexarena {
namespace {

/// The number of the step in which each game falls, and what each step is called.
struct Timeline {
    static constexpr int undated = std::numeric_limits<int>::max();

    std::string unit;
    std::vector<int> step_of;
    std::map<int, std::string> labels;
};

constexpr std::size_t most_automatic_periods = 24;
constexpr std::int64_t automatic_steps = 20;

Timeline dated_timeline(const GameTimes& times, Period period) {
    Timeline timeline{std::string(name_of(period))};
    std::map<int, Day> last_days;
    for (const Day day : times.days) {
        const int step = day == no_day ? Timeline::undated : period_number(day, period);
        timeline.step_of.push_back(step);
        if (step != Timeline::undated) {
            last_days[step] = std::max(last_days[step], day);
        }
    }
    for (const auto& [step, day] : last_days) {
        timeline.labels[step] = times.label(day, period);
    }
    if (timeline.labels.empty()) {
        throw UsageError("no game has a date; step through them in order, as with --by 100");
    }
    return timeline;
}

Timeline counted_timeline(std::int64_t games, std::int64_t games_per_step) {
    Timeline timeline{"games"};
    for (std::int64_t start = 0; start < games; start += games_per_step) {
        const std::int64_t end = start + std::min(games_per_step, games - start);
        const int step = static_cast<int>(timeline.labels.size());
        timeline.step_of.resize(end, step);
        timeline.labels[step] = std::to_string(end);
    }
    return timeline;
}

/// Steps of so many games count them in the order of time if `is_by_time`, and otherwise in the
/// order of the sources. Throws `UsageError` for a period if no game has a time.
Timeline timeline_of(const GameTimes& times, const HistoryOptions& options, bool is_by_time) {
    const std::int64_t games = std::ssize(times.days);
    if (const auto period = options.period ? options.period : automatic_period(times.days);
        period && options.games_per_step <= 0) {
        return dated_timeline(times, *period);
    }
    // An even number, so that no step ends within an opening pair.
    const std::int64_t automatic = 2 * ((games - 1) / (2 * automatic_steps) + 1);
    Timeline timeline =
        counted_timeline(games, options.games_per_step > 0 ? options.games_per_step : automatic);
    if (is_by_time) {
        std::vector<std::size_t> order(games);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::size_t game) { return times.days[game]; });
        const std::vector<int> steps = timeline.step_of;
        for (std::size_t place = 0; place < order.size(); ++place) {
            timeline.step_of[order[place]] = steps[place];
        }
    }
    return timeline;
}

void align_with(Fit& fit, const RatingList& overall) {
    std::vector<double> shift(fit.groups);
    std::vector<int> size(fit.groups);
    for (std::size_t player = 0; player < fit.ratings.size(); ++player) {
        shift[fit.ratings[player].group] += overall.fit.ratings[player].elo;
        ++size[fit.ratings[player].group];
    }
    for (const Anchor& anchor : overall.options.fit.anchors) {
        shift[fit.ratings[anchor.player].group] = 0;
    }
    for (Rating& rating : fit.ratings) {
        rating.elo += shift[rating.group] / size[rating.group];
    }
}

/// The ratings of the history model in a month, without their covariance.
Fit ratings_in_month(const RatingList& overall, int month) {
    Fit fit{.ratings = overall.fit.ratings, .groups = overall.fit.groups};
    for (std::size_t player = 0; player < fit.ratings.size(); ++player) {
        const std::vector<MonthlyRating>& months = overall.months[player];
        const auto after = std::ranges::upper_bound(months, month, {}, &MonthlyRating::month);
        const Estimate then = (after == months.begin() ? after : std::prev(after))->rating;
        fit.ratings[player].elo = then.elo;
        fit.ratings[player].se = then.se;
    }
    return fit;
}

/// What happened in one step.
struct StepPlay {
    std::int64_t games = 0;
    Day last_day = no_day;
    std::vector<bool> has_played;
};

StepPlay play_step(const ResultSet& results, const GameTimes& times, const Timeline& timeline,
                   int step, Activity& activity) {
    StepPlay play{.has_played = std::vector<bool>(results.names().size())};
    for (std::size_t index = 0; index < timeline.step_of.size(); ++index) {
        if (timeline.step_of[index] == step) {
            const RatedGame& game = results.games()[index];
            ++play.games;
            play.last_day = std::max(play.last_day, times.days[index]);
            play.has_played[game.first] = play.has_played[game.second] = true;
            activity.add(game, times.days[index]);
        }
    }
    return play;
}

std::vector<std::string> history_notes(const Timeline& timeline, const RatingList& overall,
                                       int window) {
    const bool is_counted = timeline.unit == "games";
    const std::string step = is_counted ? "step" : timeline.unit;
    std::vector<std::string> notes{
        window == 0 ? "Each rating rests on all games up to the end of its " + step + '.'
                    : "Each rating rests on the games of the last " + counted(window, step) + '.'};
    if (overall.options.model == RatingModel::history) {
        notes = {"Each rating rests on all games, later ones too, and is that of the player's last "
                 "month of play up to its " +
                 step + '.'};
    } else if (is_counted) {
        notes.emplace_back("The steps count games in the order of the sources, not by date.");
    }
    if (!is_counted && overall.time_source != GameTimes::Source::dates) {
        notes.push_back(GameTimes{overall.time_source}.note());
    }
    if (const auto count = std::ranges::count(timeline.step_of, Timeline::undated); count > 0) {
        notes.push_back("Not in the history: " + counted(count, "game") + " without a date.");
    }
    if (overall.repeats > 0) {
        notes.push_back(repeats_note(overall.games, overall.repeats, overall.copies));
    }
    if (!overall.left_out.empty()) {
        notes.push_back(left_out_note(overall.left_out));
    }
    return notes;
}

template <typename Test>
std::string steps_with(const RatingHistory& history, Test test) {
    std::vector<std::string> labels;
    for (const HistoryStep& step : history.steps) {
        if (std::ranges::any_of(step.players, test)) {
            labels.push_back(step.label);
        }
    }
    return some_of(labels);
}

void add_notes_on_margins(RatingHistory& history) {
    if (const std::string steps = steps_with(history, &ListedPlayer::is_cut_off); !steps.empty()) {
        history.notes.push_back(
            "These steps have players who are not tied to the anchor by their games: " + steps +
            ". Their level comes from the overall list, and their margins are relative to their "
            "own mean, not to the anchor.");
    }
    const auto is_rough = [](const ListedPlayer& player) { return !player.rating.margin_applies; };
    if (const std::string steps = steps_with(history, is_rough); !steps.empty()) {
        history.notes.push_back("In these steps some results are too few or too one-sided, and the "
                                "95% margins do not apply to every player: " +
                                steps + '.');
    }
}

} // namespace

std::optional<Period> automatic_period(const std::vector<Day>& games) {
    std::set<Day> days;
    std::size_t dated = 0;
    for (const Day day : games) {
        if (day != no_day) {
            days.insert(day);
            ++dated;
        }
    }
    if (days.size() < 2 || 2 * dated < games.size()) {
        return std::nullopt;
    }
    for (const Period period : {Period::day, Period::week, Period::month, Period::quarter}) {
        std::set<int> numbers;
        for (const Day day : days) {
            numbers.insert(period_number(day, period));
        }
        if (numbers.size() <= most_automatic_periods) {
            return period;
        }
    }
    return Period::year;
}

RatingHistory rating_history(const ResultSet& results, const RatingList& overall,
                             const HistoryOptions& options, ErrorMethod errors) {
    const bool is_fitted = overall.options.model == RatingModel::history;
    if (is_fitted && options.window > 0) {
        throw UsageError("--window belongs to the static model; --model history needs none");
    }
    const GameTimes times = results.times();
    const Timeline timeline = timeline_of(times, options, is_fitted);
    Activity activity(times, overall.names.size());
    RatingHistory history{timeline.unit, {}, history_notes(timeline, overall, options.window)};
    FitOptions fit_options = overall.options.fit;
    fit_options.errors = errors;
    std::vector<bool> is_listed(overall.names.size());
    for (const ListedPlayer& player : overall.players) {
        is_listed[player.number] = true;
    }
    for (const auto& [step, label] : timeline.labels) {
        if (options.on_progress) {
            options.on_progress();
        }
        const StepPlay play = play_step(results, times, timeline, step, activity);
        if (options.only_player && !play.has_played[*options.only_player]) {
            continue;
        }
        const auto is_step_in_window = [&, last = step](int when) {
            return when <= last && (options.window == 0 || last - when < options.window);
        };
        const auto is_in_window = [&](std::size_t game) {
            return is_step_in_window(timeline.step_of[game]);
        };
        const bool may_drop_copies = !is_fitted && overall.repeats > 0;
        Tally tally =
            may_drop_copies ? results.evidence(is_in_window) : results.tally(is_in_window);
        Fit fit = is_fitted ? ratings_in_month(overall, period_number(play.last_day, Period::month))
                            : fit_ratings(tally, fit_options);
        // The fit leaves out copies, but the listed games and wins include them.
        if (may_drop_copies && std::ssize(tally.matchups) <
                                   std::ranges::count_if(timeline.step_of, is_step_in_window)) {
            tally = results.tally(is_in_window);
        }
        if (!is_fitted) {
            align_with(fit, overall);
        }
        const auto is_shown = [&](const ListedPlayer& player) {
            return player.games > 0 && is_listed[player.number];
        };
        std::vector<ListedPlayer> players =
            list_players(overall.names, tally, fit, fit_options, is_shown);
        activity.mark(players);
        for (ListedPlayer& player : players) {
            player.has_played_in_step = play.has_played[player.number];
        }
        history.steps.push_back({label, play.games, std::move(players)});
    }
    add_notes_on_margins(history);
    return history;
}

} // namespace hexarena
