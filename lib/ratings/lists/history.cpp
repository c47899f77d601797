#include "lib/ratings/lists/history.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/ratings/lists/model_choice.hpp"
#include "lib/ratings/lists/rating_notes.hpp"

namespace hexarena {
namespace {

/// The history model has ignored stray dates. Under the static one, they do no harm as steps.
GameTimes times_under(RatingModel model, const ResultSet& results) {
    GameTimes times = results.times();
    if (model == RatingModel::history) {
        drop_stray_dates(times);
    }
    return times;
}

Timeline timeline_of(const ResultSet& results, const GameTimes& times,
                     const HistoryOptions& options, bool is_by_time) {
    const auto period = options.period ? options.period : automatic_period(times.days);
    if (period && options.games_per_step <= 0) {
        return dated_timeline(times, *period);
    }
    if (results.unordered() == 0) {
        return counted_timeline(times, options.games_per_step, is_by_time);
    }
    if (options.games_per_step > 0) {
        throw UsageError("counts of wins have no order, so --by cannot step through their games");
    }
    return counted_timeline(times, std::ssize(times.days), false);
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
        rating.shift(shift[rating.group] / size[rating.group]);
    }
}

/// The ratings of the history model in a month, without their covariance.
Fit ratings_in_month(const RatingList& overall, int month) {
    Fit fit{.ratings = overall.fit.ratings, .groups = overall.fit.groups};
    for (std::size_t player = 0; player < fit.ratings.size(); ++player) {
        const std::vector<MonthlyRating>& months = overall.months[player];
        const auto after = std::ranges::upper_bound(months, month, {}, &MonthlyRating::month);
        fit.ratings[player] = {(after == months.begin() ? after : std::prev(after))->rating,
                               fit.ratings[player].group};
    }
    return fit;
}

} // namespace

HistoryWalk::HistoryWalk(const ResultSet& results, const RatingList& overall,
                         HistoryOptions options, ErrorMethod errors)
    : results_(results), overall_(overall), options_(std::move(options)),
      fit_options_(overall.options.fit), times_(times_under(overall.options.model, results)),
      placed_times_(follows_months() ? with_undated_placed(results, times_) : times_),
      timeline_(timeline_of(results, placed_times_, options_, follows_months())),
      is_listed_(overall.names.size()), activity_(times_, overall.names.size()),
      scores_(overall.names.size()), last_steps_(overall.names.size()) {
    if (follows_months() && options_.window > 0) {
        throw UsageError("--window belongs to the static model; --model history needs none");
    }
    fit_options_.errors = errors;
    for (const ListedPlayer& player : overall.players) {
        is_listed_[player.number] = true;
    }
}

std::optional<HistoryStep> HistoryWalk::next() {
    while (next_ < timeline_.steps.size()) {
        if (options_.on_progress) {
            options_.on_progress();
        }
        const Timeline::Step& step = timeline_.steps[next_++];
        count_games(step);
        if (!options_.only_player || last_steps_[*options_.only_player] == &step) {
            return list_at(step);
        }
    }
    return std::nullopt;
}

bool HistoryWalk::is_in_window(int number, const Timeline::Step& last) const {
    return number <= last.number &&
           (options_.window == 0 || last.number - number < options_.window);
}

void HistoryWalk::count_games(const Timeline::Step& step) {
    for (const std::size_t index : step.games) {
        const RatedGame& game = results_.games()[index];
        scores_.add(game);
        activity_.add(game, times_.days[index]);
        last_steps_[game.first] = last_steps_[game.second] = &step;
    }
    for (; !is_in_window(timeline_.steps[oldest_].number, step); ++oldest_) {
        for (const std::size_t index : timeline_.steps[oldest_].games) {
            scores_.add(results_.games()[index], -1);
        }
    }
}

Fit HistoryWalk::fit_at(const Timeline::Step& step) const {
    if (follows_months()) {
        const auto day_of = [&](std::size_t game) { return placed_times_.days[game]; };
        const Day last_day = day_of(std::ranges::max(step.games, {}, day_of));
        return ratings_in_month(overall_, period_number(last_day, Period::month));
    }
    const auto is_wanted = [&](std::size_t game) {
        return is_in_window(timeline_.step_of[game], step);
    };
    Fit fit =
        fit_ratings(overall_.repeats > 0 ? results_.evidence(is_wanted) : results_.tally(is_wanted),
                    fit_options_);
    align_with(fit, overall_);
    return fit;
}

HistoryStep HistoryWalk::list_at(const Timeline::Step& step) {
    const auto is_shown = [&](const ListedPlayer& player) {
        return player.games > 0 && is_listed_[player.number];
    };
    std::vector<ListedPlayer> players =
        list_players(overall_.names, scores_, fit_at(step), overall_.options, is_shown);
    activity_.mark(players);
    for (ListedPlayer& player : players) {
        player.has_played_in_step = last_steps_[player.number] == &step;
    }
    if (std::ranges::any_of(players, &ListedPlayer::is_cut_off)) {
        cut_off_steps_.push_back(step.label);
    }
    return {step.label, std::ssize(step.games), std::move(players)};
}

std::vector<std::string> HistoryWalk::notes(Audience audience) const {
    const std::string step = timeline_.counts_games() ? "step" : timeline_.unit;
    std::vector<std::string> notes{
        options_.window == 0
            ? "Each rating rests on all games up to the end of its " + step + '.'
            : "Each rating rests on the games of the last " + counted(options_.window, step) + '.'};
    if (timeline_.counts_games() && results_.unordered() > 0) {
        notes = {"Counts of wins have no order, so all the games form one step."};
    } else if (follows_months()) {
        notes = {"Each rating rests on all games, later ones too. It changes only in the months in "
                 "which its player played."};
    } else if (timeline_.counts_games()) {
        notes.emplace_back("The steps count games in the order of the sources, not by date.");
    }
    if (!timeline_.counts_games()) {
        notes.push_back(times_.note());
    }
    if (const auto count = std::ranges::count(timeline_.step_of, Timeline::undated); count > 0) {
        notes.push_back("Not in the history: " + counted(count, "game") + " without a date.");
    }
    notes.push_back(undated_note(overall_));
    notes.push_back(repeats_note(overall_.games, overall_.repeats, overall_.copies));
    notes.push_back(left_out_note(overall_.left_out, audience));
    if (!cut_off_steps_.empty()) {
        notes.push_back("These steps have players who are not tied to the anchor by their games: " +
                        some_of(cut_off_steps_) +
                        ". Their level comes from the overall list, and their intervals are "
                        "relative to their own mean, not to the anchor.");
    }
    std::erase(notes, "");
    return notes;
}

RatingHistory rating_history(const ResultSet& results, const RatingList& overall,
                             const HistoryOptions& options, ErrorMethod errors) {
    HistoryWalk walk(results, overall, options, errors);
    RatingHistory history{walk.timeline().unit};
    while (std::optional<HistoryStep> step = walk.next()) {
        history.steps.push_back(std::move(*step));
    }
    history.notes = walk.notes();
    return history;
}

} // namespace hexarena
