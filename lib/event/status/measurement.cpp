#include "lib/event/status/measurement.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/event/config/reference_scale.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/search/rungs/rungs.hpp"

namespace hexarena {
namespace {

std::string scale_name(BoardSize board) {
    return fmt::format("Hexarena scale {}, {}", scale_version, to_string(board));
}

void require_complete(const TournamentStatus& status, const std::string& name) {
    if (status.is_complete()) {
        return;
    }
    const std::vector<WaitingGames> waiting = find_waiting_games(status);
    throw Error(fmt::format("{} has no rating, since only {} of {} were played{}", in_quotes(name),
                            status.games_played,
                            counted(status.games_played + status.games_left, "game"),
                            waiting.empty() ? "" : ": it " + waiting.front().cause));
}

} // namespace

Measurement measurement_of(const TournamentStatus& status, const TournamentConfig& config) {
    const PlayerConfig& player = config.players.front();
    const std::string& name = player.entrant.engine.name;
    require_complete(status, name);
    const PlayerId id = status.ledger.lineup.front();
    const TimeControl clock = config.time_of(player);
    const BoardSize board = status.rules.rules.size;

    // Like a rung's value, the rating rests on the score alone. A fitted advantage of the first
    // seat would only loosen it where few games are lost.
    Tally tally{.players = top_rung + 2};
    FitOptions options{.advantage = 0};
    std::vector<int> games;
    for (int rung = 0; rung <= top_rung; ++rung) {
        const PlayerId rival = status.ledger.lineup.at(rung + 1);
        const int wins = status.wins[id][rival].value_or(0);
        games.push_back(wins + status.wins[rival][id].value_or(0));
        for (int game = 0; game < games.back(); ++game) {
            tally.add_game(0, rung + 1, game < wins ? 1 : 0);
        }
        if (games.back() > 0) {
            options.anchors.push_back({rung + 1, {rung_rating(board, rung).value().elo}});
        }
    }
    if (options.anchors.empty()) {
        throw Error(in_quotes(name) + " has no rating, since it has no rated game");
    }
    const Rating fitted = fit_ratings(tally, options).ratings.front();
    Measurement found{.name = name,
                      .rating = fitted,
                      .board = board,
                      .games = std::reduce(games.begin(), games.end()),
                      .faults = status.faults.contains(id) ? status.faults.at(id) : 0,
                      .has_scale_rules = config.openings.kind == OpeningsConfig::Kind::list,
                      .clock = clock.is_limited() ? to_string(clock) : ""};

    // The errors of neighbouring rungs are nearly the same error, so they are averaged, and do not
    // cancel. Each rung counts by what its games tell of the rating.
    Estimate& rating = found.rating;
    double error = 0;
    double information = 0;
    double highest = 0;
    for (int rung = 0; rung <= top_rung; ++rung) {
        const Estimate value = rung_rating(found.board, rung).value();
        const double score = expected_score(rating.elo - value.elo);
        const double weight = score * (1 - score) * games[rung];
        error += weight * value.se;
        information += weight;
        highest = std::max(highest, value.elo);
    }
    error /= information;
    found.bound = rating.low > highest ? Bound::at_least : fitted.bound;
    rating = {rating.elo, std::hypot(rating.se, error),
              rating.elo - std::hypot(rating.elo - rating.low, errors_in_margin * error),
              rating.elo + std::hypot(rating.high - rating.elo, errors_in_margin * error)};
    return found;
}

std::string citation(const Measurement& measurement) {
    const auto whole = [](double elo) { return std::lround(elo); };
    const Estimate& rating = measurement.rating;
    std::string line = printable(measurement.name) + ": ";
    if (measurement.bound == Bound::at_least) {
        line += fmt::format("at least {} Elo (95% bound)", whole(rating.low));
    } else if (measurement.bound == Bound::at_most) {
        line += fmt::format("at most {} Elo (95% bound)", whole(rating.high));
    } else {
        line += fmt::format("{} Elo (95% interval {} to {})", whole(rating.elo), whole(rating.low),
                            whole(rating.high));
    }
    line += fmt::format(" on {}, in {}", scale_name(measurement.board),
                        counted(measurement.games, "game"));
    if (!measurement.clock.empty()) {
        line += " on the clock " + measurement.clock;
    }
    if (measurement.faults > 0) {
        line += fmt::format(", of which it lost {} by faults", measurement.faults);
    }
    if (!measurement.has_scale_rules) {
        line += ", with its protocol's openings in place of the scale's";
    }
    return line + '.';
}

nlohmann::ordered_json measurement_json(const Measurement& measurement) {
    using Json = nlohmann::ordered_json;
    const Estimate& rating = measurement.rating;
    const Bound bound = measurement.bound;
    return {{"name", measurement.name},
            {"elo", json_number(rating.elo, 1)},
            {"low", json_number(bound == Bound::at_most ? NAN : rating.low, 1)},
            {"high", json_number(bound == Bound::at_least ? NAN : rating.high, 1)},
            {"bound",
             bound == Bound::none ? Json() : Json(bound == Bound::at_least ? "lower" : "upper")},
            {"games", measurement.games},
            {"faults", measurement.faults},
            {"scale", scale_name(measurement.board)},
            {"board", measurement.board.columns},
            {"scale_rules", measurement.has_scale_rules},
            {"citation", citation(measurement)}};
}

} // namespace hexarena
