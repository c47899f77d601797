#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/table/table.hpp"
#include "lib/base/core/seconds.hpp"
#include "lib/event/formats/format.hpp"
#include "lib/event/schedule/ledger.hpp"
#include "lib/event/schedule/standings.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/event/status/status.hpp"
#include "lib/event/status/status_tables.hpp"
#include "lib/event/store/games_in_progress.hpp"
#include "lib/event/terms/game_job.hpp"
#include "lib/game/rules/game.hpp"
#include "lib/game/rules/side.hpp"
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

ordered_json matches_data(const RoundsLayout& layout) {
    ordered_json matches = ordered_json::array();
    for (const auto& [round, number, players, points, winner, note] : layout.matches) {
        matches.push_back(
            {{"round", (round.is_figure() ? layout.heading + ' ' : "") + round.text()},
             {"number", number},
             {"players", players},
             {"points", points ? ordered_json(*points) : ordered_json()},
             {"winner", winner},
             {"note", note}});
    }
    return matches;
}

/// The causes of suspensions are a run's own fixed words, and quote nothing of an engine.
ordered_json marks_data(const TournamentStatus& status) {
    constexpr std::array<const char*, 3> departures{
        "It has left the event. Its finished games stand.",
        "It has left the event. Its finished games stand, and it forfeits the rest.",
        "It has left the event, and its games score for nobody."};
    const Roster roster = status.ledger.roster();
    ordered_json marks = ordered_json::array();
    for (const Standing& line : status.standings) {
        const auto add = [&](const char* kind, const std::string& reason) {
            marks.push_back(
                {{"name", status.players[line.player].name}, {"kind", kind}, {"reason", reason}});
        };
        if (!roster.is_active(line.player)) {
            const auto found = status.ledger.departures.find(line.player);
            const WithdrawalTerms terms = found == status.ledger.departures.end()
                                              ? WithdrawalTerms::stand
                                              : found->second.terms;
            add(terms == WithdrawalTerms::annul ? "annulled" : "withdrawn",
                departures[static_cast<std::size_t>(terms)]);
        } else if (status.suspended.contains(line.player)) {
            add("suspended", "It " + status.suspended.at(line.player) + '.');
        }
    }
    return marks;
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
    // The page's headline names the champions, unless a sentence has to say that one has left.
    const auto has_left = [&](PlayerId player) { return !status.ledger.is_active(player); };
    std::vector<std::string> notes =
        conclusions(status, champions.empty() || std::ranges::any_of(status.champions, has_left));
    const FormatTraits& traits = status.format->traits();
    notes.emplace_back(traits.ranking);
    const RoundsLayout layout = status.format->rounds_layout(status);
    ordered_json grounds = ordered_json::object();
    for (const auto& [game, text] : rulings) {
        grounds[std::to_string(game)] = text;
    }
    return {{"hasStandings", !traits.is_experiment},
            {"names", names},
            {"champions", champions},
            {"standings", table_data(standings_table(status))},
            {"roundsTitle", layout.title},
            {"isBracket", layout.is_bracket},
            {"matches", matches_data(layout)},
            {"marks", marks_data(status)},
            {"rulings", std::move(grounds)},
            {"notes", notes}};
}

ordered_json progress_data(const TournamentStatus& status) {
    const EventProgress& progress = status.progress;
    ordered_json playing = ordered_json::array();
    for (const GameInProgress& game : progress.playing) {
        playing.push_back(live_game_data(game));
    }
    const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::seconds(1);
    return {{"state", name_of(progress.state)},
            {"played", status.games_played},
            {"left", status.is_open_ended() ? ordered_json() : ordered_json(status.games_left)},
            {"secondsLeft", json_number(progress.time_left.value_or(Seconds(NAN)).count(), 0)},
            {"round", status.current_round()},
            {"verdict", status.format->verdict_so_far()},
            // The page of a finished event is the same whenever it is written.
            {"at", progress.state == EventState::finished ? 0 : now},
            {"playing", std::move(playing)}};
}

} // namespace hexarena
