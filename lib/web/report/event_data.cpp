#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/round_tables.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {
namespace {

using nlohmann::ordered_json;

ordered_json table_data(const Table& table) {
    ordered_json rows = ordered_json::array();
    for (const std::vector<Field>& row : table.rows) {
        std::vector<std::string> texts(table.headings.size());
        std::ranges::transform(row, texts.begin(), &Field::text);
        rows.emplace_back(std::move(texts));
    }
    return {{"headings", table.headings}, {"rows", std::move(rows)}};
}

ordered_json matches_data(const TournamentStatus& status) {
    const std::string heading = rounds_table(status).headings.front();
    ordered_json matches = ordered_json::array();
    for (const auto& [round, number, players, points, winner, note] : shown_matches(status)) {
        matches.push_back({{"round", (round.is_figure() ? heading + ' ' : "") + round.text()},
                           {"number", number},
                           {"players", players},
                           {"points", points ? ordered_json(*points) : ordered_json()},
                           {"winner", winner},
                           {"note", note}});
    }
    return matches;
}

const char* ranking_rule(TournamentFormat format) {
    switch (format) {
    case TournamentFormat::swiss:
        return "Ranked by points, then by Buchholz (the opponents' points), then by "
               "Sonneborn-Berger (the points of the opponents beaten).";
    case TournamentFormat::knockout:
        return "Ranked by the rounds won.";
    case TournamentFormat::gauntlet:
        return "The challengers are ranked by the share of games won.";
    case TournamentFormat::adaptive:
    case TournamentFormat::ladder:
        return "Ranked by rating, since the engines met different opponents.";
    default:
        return "Ranked by points, then by playoffs, then by the games between the tied players, "
               "then by Sonneborn-Berger (the points of the opponents beaten).";
    }
}

ordered_json live_game_data(const GameInProgress& game) {
    const auto clock = [&](Seat seat) {
        return json_number(game.clocks[seat].value_or(Seconds(NAN)).count(), 1);
    };
    return {{"number", game.game},
            {"first", game.players[Seat::first]},
            {"second", game.players[Seat::second]},
            {"replay", moves_data(game.rules, game.progress.moves, game.progress.evaluations)},
            {"clocks", ordered_json::array({clock(Seat::first), clock(Seat::second)})},
            {"mover", chooser_of(game.rules, game.progress.moves.size()) == Seat::first ? 0 : 1},
            {"isInterrupted", game.activity == GameActivity::interrupted}};
}

} // namespace

ordered_json event_data(const TournamentStatus& status,
                        const std::map<GameId, std::string>& rulings) {
    std::vector<std::string> names;
    names.reserve(status.standings.size());
    for (const Standing& line : status.standings) {
        names.push_back(status.players[line.player].name);
    }
    std::vector<std::string> champions;
    champions.reserve(status.champions.size());
    for (const PlayerId player : status.champions) {
        champions.push_back(status.players[player].name);
    }
    std::vector<std::string> notes = conclusions(status);
    // The page's headline names the champions, unless the first sentence has to say that one left.
    if (!champions.empty() && !status.plan.sprt && !status.plan.tuning &&
        std::ranges::all_of(status.champions,
                            [&](PlayerId player) { return status.ledger.is_active(player); })) {
        notes.erase(notes.begin());
    }
    notes.emplace_back(ranking_rule(status.rules.format.kind));
    ordered_json grounds = ordered_json::object();
    for (const auto& [game, text] : rulings) {
        grounds[std::to_string(game)] = text;
    }
    return {{"format", name_of(status.rules.format.kind)},
            {"names", names},
            {"champions", champions},
            {"standings", table_data(standings_table(status))},
            {"matches", matches_data(status)},
            {"rulings", std::move(grounds)},
            {"notes", notes}};
}

ordered_json progress_data(const EventProgress& progress) {
    ordered_json playing = ordered_json::array();
    for (const GameInProgress& game : progress.playing) {
        playing.push_back(live_game_data(game));
    }
    const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::seconds(1);
    return {{"state", name_of(progress.state)},
            {"played", progress.games_played},
            {"left", progress.is_open_ended ? ordered_json() : ordered_json(progress.games_left)},
            {"secondsLeft", json_number(progress.time_left.value_or(Seconds(NAN)).count(), 0)},
            {"round", progress.round},
            {"verdict", progress.verdict},
            // The page of a finished event is the same whenever it is written.
            {"at", progress.state == EventState::finished ? 0 : now},
            {"playing", std::move(playing)}};
}

} // namespace hexarena
