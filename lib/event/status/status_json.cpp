#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/mark_sheet.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/ratings/lists/rating_notes.hpp"

namespace hexarena {
namespace {

using StatusJson = nlohmann::ordered_json;

StatusJson standing_json(const TournamentStatus& status, const Roster& roster,
                         const Standing& line) {
    const PlayerTally& conduct = status.tallies.conduct[line.player];
    StatusJson faults = StatusJson::object();
    for (const auto& [reason, count] : conduct.faults) {
        faults[std::string(name_of(reason))] = count;
    }
    StatusJson wins = StatusJson::object();
    for (const Standing& rival : status.standings) {
        if (const auto count = status.wins[line.player][rival.player]) {
            wins[status.players[rival.player].name] = *count;
        }
    }
    return {
        {"rank", line.rank > 0 ? StatusJson(line.rank) : StatusJson()},
        {"name", status.players[line.player].name},
        {"withdrawn", !roster.is_active(line.player)},
        {"points", line.points},
        {"deciding_points", line.deciding_points},
        {"wins", line.wins},
        {"losses", line.losses},
        {"undecided", line.undecided},
        {"byes", line.byes},
        {"forfeit_wins", line.forfeit_wins},
        {"forfeit_losses", line.forfeit_losses},
        {"annulled", roster.is_annulled(line.player)},
        {"reach", line.reach},
        {"head_to_head", line.head_to_head},
        {"buchholz", line.buchholz},
        {"sonneborn_berger", line.sonneborn_berger},
        {"wins_against", wins},
        {"faults", faults},
        {"failed_starts", conduct.failed_starts},
        {"seconds", json_number(conduct.seconds, 3)},
        {"moves", conduct.moves},
        {"swaps", conduct.swaps},
        {"swap_chances", conduct.swap_chances},
        {"processor_seconds",
         json_number(conduct.usage ? conduct.usage->processor.count() : NAN, 3)},
        {"peak_memory_mb", json_number(conduct.usage ? conduct.usage->peak_megabytes() : NAN, 1)}};
}

StatusJson names_json(const TournamentStatus& status, const std::vector<PlayerId>& players) {
    StatusJson names = StatusJson::array();
    for (const PlayerId player : players) {
        names.push_back(status.players[player].name);
    }
    return names;
}

StatusJson rounds_json(const TournamentStatus& status) {
    StatusJson rounds = StatusJson::array();
    for (const Round& round : status.rounds) {
        StatusJson matches = StatusJson::array();
        for (const auto& [score, winner] : round.matches) {
            const auto& [a, b] = score.sides;
            matches.push_back(
                {{"players", names_json(status, {a.player, b.player})},
                 {"wins", {a.wins, b.wins}},
                 {"winner", winner ? StatusJson(status.players[*winner].name) : StatusJson()},
                 {"forfeit_wins", {a.forfeit_wins, b.forfeit_wins}},
                 {"games_left", score.open},
                 {"annulled", score.is_annulled}});
        }
        rounds.push_back({{"round", round.number},
                          {"matches", std::move(matches)},
                          {"byes", names_json(status, round.byes)}});
    }
    return rounds;
}

StatusJson waiting_json(const TournamentStatus& status) {
    StatusJson all = StatusJson::array();
    for (const WaitingGames& waiting : find_waiting_games(status)) {
        StatusJson against = StatusJson::object();
        for (const auto& [opponent, games] : waiting.by_opponent) {
            against[status.players[opponent].name] = games;
        }
        all.push_back({{"name", status.players[waiting.player].name},
                       {"cause", waiting.cause},
                       {"games", waiting.games},
                       {"against", against}});
    }
    return all;
}

} // namespace

nlohmann::ordered_json playing_json(const std::vector<GameInProgress>& games) {
    StatusJson all = StatusJson::array();
    for (const GameInProgress& game : games) {
        StatusJson moves = StatusJson::array();
        StatusJson seconds = StatusJson::array();
        for (std::size_t number = 0; number < game.progress.moves.size(); ++number) {
            moves.push_back(to_string(game.progress.moves[number]));
            seconds.push_back(json_number(game.progress.seconds[number], 6));
        }
        const auto clock = [&](Seat seat) {
            return json_number(game.clocks[seat].value_or(Seconds(NAN)).count(), 3);
        };
        all.push_back({{"game", game.game},
                       {"first", game.players[Seat::first]},
                       {"second", game.players[Seat::second]},
                       {"moves", std::move(moves)},
                       {"clocks", StatusJson::array({clock(Seat::first), clock(Seat::second)})},
                       {"seconds", std::move(seconds)},
                       {"thinking", json_number(game.progress.thinking.count(), 3)},
                       {"interrupted", game.activity == GameActivity::interrupted},
                       {"away", game.away ? StatusJson(game.players[*game.away]) : StatusJson()}});
    }
    return all;
}

nlohmann::ordered_json status_json(const TournamentStatus& status) {
    StatusJson json{{"name", status.rules.name},
                    {"format", status.format->traits().name},
                    {"games", status.games_played},
                    {"games_left", status.games_left},
                    {"complete", status.is_complete()},
                    {"state", name_of(status.progress.state)},
                    {"playing", playing_json(status.progress.playing)},
                    {"champions", names_json(status, status.champions)},
                    {"undecided", status.undecided()},
                    {"repeats", status.ratings.repeats},
                    {"void_attempts", status.tallies.void_attempts},
                    {"standings", StatusJson::array()},
                    {"rounds", rounds_json(status)},
                    {"waiting", waiting_json(status)},
                    {"ratings", rating_json(status.ratings)},
                    {"hosts", StatusJson::array()},
                    {"events", StatusJson::array()}};
    const Roster roster = status.ledger.roster();
    for (const Standing& line : status.standings) {
        json["standings"].push_back(standing_json(status, roster, line));
    }
    if (status.format->traits().gives_marks) {
        add_marks(status, json["standings"]);
    }
    for (const auto& [host, tally] : status.tallies.hosts) {
        json["hosts"].push_back(
            {{"name", host}, {"games", tally.games}, {"time_losses", tally.time_losses}});
    }
    for (const TournamentEvent& event : status.events) {
        json["events"].push_back(
            {{"at", event.at},
             {"text", event.text},
             {"kind", name_of(event.kind)},
             {"player", event.player.empty() ? StatusJson() : StatusJson(event.player)},
             {"game", event.game ? StatusJson(*event.game) : StatusJson()}});
    }
    status.format->add_to_status(status, json);
    return json;
}

} // namespace hexarena
