#include "lib/ratings/lists/rating_list.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/ratings/lists/model_choice.hpp"

namespace hexarena {
namespace {

void rank_players(std::vector<ListedPlayer>& players, const Fit& fit) {
    // Ratings that differ only by rounding errors are ordered by name.
    std::ranges::sort(players, {}, [](const ListedPlayer& player) {
        return std::tuple(player.rating.group, -std::round(player.rating.elo * 1e4),
                          std::string_view(player.name));
    });
    for (ListedPlayer* above = nullptr; ListedPlayer & player : players) {
        player.rank = 1;
        if (above != nullptr) {
            if (const auto lead = fit.difference(above->number, player.number)) {
                player.rank += above->rank;
                if (fit.errors != ErrorMethod::none) {
                    above->superiority = superiority(*lead);
                }
            }
        }
        above = &player;
    }
}

std::int64_t count_pairs(const Tally& tally) {
    double pairs = 0;
    for (const auto& [players, outcomes] : tally.pairs) {
        pairs += outcomes[0][0] + outcomes[0][1] + outcomes[1][0] + outcomes[1][1];
    }
    return std::llround(pairs);
}

FitOptions resolve_anchors(const ResultSet& results, const RatingOptions& options) {
    FitOptions fit = options.fit;
    fit.anchors.clear();
    for (const auto& [name, rating] : options.anchors) {
        const int player = results.player_named(name, "--anchor");
        if (std::ranges::count(fit.anchors, player, &Anchor::player) > 0) {
            throw UsageError("--anchor: \"" + results.names()[player] + "\" is anchored twice");
        }
        fit.anchors.push_back({player, rating});
    }
    return fit;
}

std::vector<bool> groups_without_anchor(const Fit& fit, const FitOptions& options) {
    std::vector<bool> lacks_anchor(fit.groups, !options.anchors.empty());
    for (const Anchor& anchor : options.anchors) {
        lacks_anchor[fit.ratings[anchor.player].group] = false;
    }
    return lacks_anchor;
}

void fit_history_model(const ResultSet& results, const GameTimes& times,
                       const std::vector<bool>& is_copy, RatingList& list) {
    if (list.options.names_prior || list.options.fit.prior != default_prior) {
        throw UsageError("--prior belongs to the static model; --model history estimates its own");
    }
    list.undated = std::ranges::count(times.days, no_day);
    const std::vector<Day> days = with_undated_placed(results, times).days;
    std::vector<TimedGame> games;
    for (std::size_t index = 0; index < is_copy.size(); ++index) {
        const auto [first, second, score, date, gaps] = results.games()[index];
        const Day day = days[index];
        // Game numbers order the games of one day.
        const double time = day + results.site_number(index) / 1e8;
        if (!is_copy[index]) {
            games.push_back({first, second, score, period_number(day, Period::month), time,
                             !results.unplayed().contains(index), !gaps.lacks_seats});
        }
    }
    WholeHistory history = fit_whole_history(static_cast<int>(list.names.size()), games,
                                             list.options.fit, list.options.drift);
    list.fit = std::move(history.fit);
    list.months = std::move(history.months);
    list.constants = history.constants;
}

std::optional<double> parse_elo(std::string_view text) {
    text = trim(text);
    return parse_number<double>(text.substr(text.starts_with('+') ? 1 : 0));
}

} // namespace

void ScoreSheet::add(const RatedGame& game, int count) {
    games[game.first] += count;
    games[game.second] += count;
    wins[game.first] += count * double{game.first_score};
    wins[game.second] += count * (1.0 - game.first_score);
}

std::vector<ListedPlayer> list_players(const std::vector<std::string>& names,
                                       const ScoreSheet& scores, const Fit& fit,
                                       const RatingOptions& options,
                                       const std::function<bool(const ListedPlayer&)>& is_shown) {
    std::vector<ListedPlayer> players;
    players.reserve(names.size());
    for (int number = 0; number < std::ssize(names); ++number) {
        players.push_back({.number = number,
                           .name = names[number],
                           .rating = fit.ratings[number],
                           .games = scores.games[number],
                           .wins = scores.wins[number]});
    }
    for (const Anchor& anchor : options.fit.anchors) {
        players[anchor.player].is_anchor = true;
    }
    const std::vector<bool> lacks_anchor = groups_without_anchor(fit, options.fit);
    for (ListedPlayer& player : players) {
        player.is_cut_off = lacks_anchor[player.rating.group];
        player.is_provisional =
            !player.is_anchor && (player.games < least_established_games ||
                                  player.rating.se > largest_established_error(options.model));
        if (options.fit.prior != 0 && player.wins > 0 &&
            player.wins < static_cast<double>(player.games)) {
            player.rating.bound = Bound::none;
        }
    }
    std::erase_if(players, std::not_fn(is_shown));
    rank_players(players, fit);
    return players;
}

RatingList rate(const ResultSet& results, const RatingOptions& options) {
    RatingList list{.options = options,
                    .names = results.names(),
                    .games = std::ssize(results.games()),
                    .left_out = results.left_out(),
                    .unused_aliases = results.unused_aliases()};
    if (options.anchors.empty() && options.takes_stored_anchors) {
        std::ranges::copy(results.anchors(), std::back_inserter(list.options.anchors));
    }
    list.options.fit = resolve_anchors(results, list.options);
    GameTimes times = results.times();
    for (const Day day : drop_stray_dates(times)) {
        list.stray_dates.push_back(times.label(day, Period::day));
    }
    list.unplayed = std::ssize(results.unplayed());
    list.seatless = results.seatless();
    list.mixture = results.mixture();
    const auto [model, reason] = choose_model(results, times, list.options);
    list.options.model = model;
    list.model_reason = reason;
    list.years = years_spanned(times);
    list.time_source = times.source;
    if (times.source == GameTimes::Source::monthly_events) {
        list.calendar = results.calendar();
    }
    const std::vector<bool> is_copy = results.copies();
    const Tally tally = results.tally([&](std::size_t game) { return !is_copy[game]; });
    if (model == RatingModel::history) {
        fit_history_model(results, times, is_copy, list);
    } else if (options.drift) {
        throw UsageError("--drift needs --model history");
    } else {
        list.fit = fit_ratings(tally, list.options.fit);
        list.pairs = list.fit.errors == ErrorMethod::exact ? count_pairs(tally) : 0;
    }
    list.repeats = results.repeats();
    list.copies = std::ranges::count(is_copy, true);
    ScoreSheet scores(list.names.size());
    Activity activity(times, list.names.size());
    for (std::size_t index = 0; index < times.days.size(); ++index) {
        scores.add(results.games()[index]);
        activity.add(results.games()[index], times.days[index]);
    }
    const auto is_shown = [&](const ListedPlayer& player) {
        return player.number == options.always_listed ||
               (player.games >= options.least_games &&
                (options.lists_provisional || !player.is_provisional) &&
                (options.lists_inactive || !activity.is_inactive(player.number)));
    };
    list.players = list_players(list.names, scores, list.fit, list.options, is_shown);
    activity.mark(list.players);
    return list;
}

void Activity::add(const RatedGame& game, Day day) {
    for (const int player : {game.first, game.second}) {
        last_[player] = std::max(last_[player], day);
    }
    latest_ = std::max(latest_, day);
}

bool Activity::is_inactive(int player) const {
    return last_[player] != no_day &&
           period_number(latest_, Period::day) - period_number(last_[player], Period::day) >
               days_until_inactive;
}

void Activity::mark(std::vector<ListedPlayer>& players) const {
    for (ListedPlayer& player : players) {
        const Day last = last_[player.number];
        player.is_inactive = is_inactive(player.number);
        player.last_played = last == no_day ? "" : times_.label(last, Period::month);
    }
}

std::pair<std::string, Estimate> parse_anchor(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    if (equals != std::string_view::npos) {
        const std::vector<std::string_view> numbers = split(text.substr(equals + 1), ':');
        const std::optional<double> elo = parse_elo(numbers.front());
        const std::optional<double> se = numbers.size() > 1 ? parse_elo(numbers[1]) : 0;
        if (elo && se && numbers.size() <= 2) {
            return {std::string(text.substr(0, equals)), {*elo, *se}};
        }
    }
    throw UsageError("--anchor takes NAME=ELO or NAME=ELO:SE, not " + in_quotes(text));
}

} // namespace hexarena
