#include "lib/rating/history.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "lib/core/error.hpp"
#include "lib/messages/phrases.hpp"
#include "lib/rating/rating_notes.hpp"

namespace hexarena {
namespace {

constexpr std::size_t most_automatic_periods = 24;
constexpr std::int64_t automatic_steps = 20;
constexpr int undated = std::numeric_limits<int>::max();

/// The number of the step in which each game falls, and what each step is called.
struct Timeline {
    std::string unit;
    std::vector<int> step_of;
    std::map<int, std::string> labels;
};

std::optional<Period> automatic_period(const std::vector<RatedGame>& games) {
    std::set<Day> days;
    std::size_t dated = 0;
    for (const RatedGame& game : games) {
        if (game.day != no_day) {
            days.insert(game.day);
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

Timeline dated_timeline(const std::vector<RatedGame>& games, Period period) {
    Timeline timeline{std::string(name_of(period))};
    for (const RatedGame& game : games) {
        const int step = game.day == no_day ? undated : period_number(game.day, period);
        timeline.step_of.push_back(step);
        if (step != undated && !timeline.labels.contains(step)) {
            timeline.labels[step] = period_label(game.day, period);
        }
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

Timeline timeline_of(const std::vector<RatedGame>& games, const HistoryOptions& options) {
    if (options.games_per_step > 0) {
        return counted_timeline(std::ssize(games), options.games_per_step);
    }
    if (const auto period = options.period ? options.period : automatic_period(games)) {
        return dated_timeline(games, *period);
    }
    // An even number, so that no step ends within an opening pair.
    return counted_timeline(std::ssize(games),
                            2 * ((std::ssize(games) - 1) / (2 * automatic_steps) + 1));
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

std::vector<std::string> history_notes(const Timeline& timeline, const RatingList& overall,
                                       int window) {
    const bool is_counted = timeline.unit == "games";
    const std::string step = is_counted ? "step" : timeline.unit;
    std::vector<std::string> notes{
        window == 0 ? "Each rating rests on all games up to the end of its " + step + '.'
                    : "Each rating rests on the games of the last " + counted(window, step) + '.'};
    if (is_counted) {
        notes.emplace_back("The steps count games in the order of the sources, not by date.");
    }
    if (const auto count = std::ranges::count(timeline.step_of, undated); count > 0) {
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

RatingHistory rating_history(const ResultSet& results, const RatingList& overall,
                             const HistoryOptions& options, ErrorMethod errors) {
    const Timeline timeline = timeline_of(results.games(), options);
    RatingHistory history{timeline.unit, {}, history_notes(timeline, overall, options.window)};
    FitOptions fit_options = overall.options.fit;
    fit_options.errors = errors;
    std::vector<bool> is_listed(overall.names.size());
    for (const ListedPlayer& player : overall.players) {
        is_listed[player.number] = true;
    }
    for (const auto& [step, label] : timeline.labels) {
        const auto is_in_window = [&, last = step](std::size_t game) {
            const int when = timeline.step_of[game];
            return when <= last && (options.window == 0 || last - when < options.window);
        };
        const Tally tally = results.tally(is_in_window);
        Fit fit =
            fit_ratings(overall.repeats > 0 ? results.evidence(is_in_window) : tally, fit_options);
        align_with(fit, overall);
        const auto is_shown = [&](const ListedPlayer& player) {
            return player.games > 0 && is_listed[player.number];
        };
        history.steps.push_back({label, std::ranges::count(timeline.step_of, step),
                                 list_players(overall.names, tally, fit, fit_options, is_shown)});
    }
    add_notes_on_margins(history);
    return history;
}

} // namespace hexarena
