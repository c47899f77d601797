#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/games/move_lists/board_url.hpp"
#include "formats/games/sgf/writer.hpp"
#include "formats/json/json_values.hpp"
#include "lib/analysis/openings/statistics.hpp"
#include "lib/analysis/turns/turning_points.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/rules/cell.hpp"
#include "lib/game/rules/game.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/ratings/lists/calendar.hpp"
#include "lib/ratings/lists/player_card.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/web/report/game_digest.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {
namespace {

using nlohmann::ordered_json;

constexpr std::size_t most_heat_maps = 6;
constexpr std::size_t most_in_conduct = 24;

std::string_view ending_words(Reason reason) {
    return reason == Reason::illegal_move ? "illegal move"
           : reason == Reason::protocol   ? "protocol error"
                                          : name_of(reason);
}

ordered_json first_move_cells(const OpeningStats& stats) {
    ordered_json cells = ordered_json::object();
    for (const Continuation& next : stats.continuations) {
        const auto heat_data = [&](OpeningFigure figure) {
            const Heat heat = heat_of(stats, next, figure);
            return ordered_json{{"value", json_number(heat.value, 3)},
                                {"games", heat.games},
                                {"rgb", heat.shade.rgb},
                                {"opacity", json_number(heat.shade.opacity, 3)}};
        };
        for (const Cell cell : {next.cell, next.twin.value_or(next.cell)}) {
            cells[to_string(cell)] = {{"games", heat_data(OpeningFigure::games)},
                                      {"wins", heat_data(OpeningFigure::opener_wins)},
                                      {"swaps", heat_data(OpeningFigure::swaps)}};
        }
    }
    return cells;
}

ordered_json conduct_row(const std::string& name, const PlayerDigest& player) {
    const auto mean_seconds = [&](std::int64_t count) {
        return json_number(count > 0 ? player.seconds / static_cast<double>(count) : NAN, 6);
    };
    return {{"name", name},
            {"swapChances", player.swap_chances},
            {"swaps", player.swaps},
            {"perMove", mean_seconds(player.moves)},
            {"perGame", mean_seconds(player.timed_games)},
            {"longest", json_number(player.moves > 0 ? player.longest_move : NAN, 6)},
            {"timeLosses", player.time_losses()}};
}

ordered_json replay_data(const GameRecord& record) {
    const std::vector<Cell> chain = Game(record.rules, record.moves).board().winning_chain();
    ordered_json replay = moves_data(record.rules, record.moves, record.evaluations);
    replay["chain"] = to_string(chain);
    replay["reason"] = record.result ? ending_words(record.result->reason) : "undecided";
    if (record.result && is_fault(record.result->reason)) {
        replay["isFault"] = true;
    }
    for (const TurningPoint& point : recorded_turning_points(record)) {
        replay["turningPoints"].push_back({{"move", point.number},
                                           {"better", point.better ? to_string(*point.better) : ""},
                                           {"before", json_number(point.before, 2)},
                                           {"after", json_number(point.after, 2)},
                                           {"isProven", point.is_proven}});
    }
    replay["sgf"] = to_sgf(record);
    replay["url"] = to_hexworld_url(record);
    return replay;
}

/// A game without a date gets the month that the ratings take for it, if they take any.
void add_occasion(ordered_json& game, const GameRecord& record, const RatingList& list) {
    Day day = parse_day(record.date);
    game["date"] = day == no_day ? "" : record.date;
    if (const auto number = site_game_number(record.name);
        day == no_day && number > 0 && list.calendar) {
        day = list.calendar->day_of(number);
        game["date"] = "c. " + period_label(day, Period::month);
    }
    if (day != no_day) {
        game["day"] = day;
    }
    if (!record.event.empty()) {
        game["event"] = record.event;
    }
    if (!record.round.empty()) {
        game["round"] = record.round;
    }
}

ordered_json listed_game(const KeptGame& kept, const RatingList& list, bool has_stored_number) {
    const auto& [number, record, rated, is_whole, is_rated] = kept;
    const std::string_view name = record.name;
    const double unrated_score = !record.result                         ? NAN
                                 : record.result->winner == Seat::first ? 1
                                                                        : 0;
    ordered_json game;
    game["number"] =
        has_stored_number
            ? parse_number<std::int64_t>(name.substr(0, name.find(' '))).value_or(number)
            : number;
    game["first"] = is_rated ? list.names[rated.first] : record.players[Seat::first];
    game["second"] = is_rated ? list.names[rated.second] : record.players[Seat::second];
    game["score"] = json_number(is_rated ? rated.first_score : unrated_score, 1);
    add_occasion(game, record, list);
    if (record.is_void || (record.result && record.result->reason == Reason::ruling)) {
        game["isOverruled"] = true;
    }
    if (!is_rated) {
        game["unrated"] = true;
    }
    if (is_whole) {
        game["replay"] = replay_data(record);
    }
    return game;
}

ordered_json score_rows(const std::vector<ScoreLine>& lines) {
    ordered_json rows = ordered_json::array();
    for (const auto& [label, games, wins] : lines) {
        rows.push_back(ordered_json::array({label, games, json_number(wins, 1)}));
    }
    return rows;
}

} // namespace

ordered_json boards_data(const GameDigest& digest) {
    std::vector<std::pair<std::string, OpeningStats>> boards;
    for (const auto& [name, board] : digest.boards()) {
        boards.emplace_back(name, board.first_moves.stats());
    }
    std::ranges::stable_sort(boards, std::greater(),
                             [](const auto& named) { return named.second.games; });
    std::vector<std::string> notes;
    if (boards.size() > most_heat_maps) {
        notes.push_back(
            fmt::format("Shows the {} most played of {} boards.", most_heat_maps, boards.size()));
        boards.resize(most_heat_maps);
    }
    ordered_json maps = ordered_json::array();
    for (const auto& [name, stats] : boards) {
        const BoardSize size = digest.boards().at(name).size;
        maps.push_back({{"name", name},
                        {"columns", size.columns},
                        {"rows", size.rows},
                        {"games", stats.games},
                        {"cells", first_move_cells(stats)}});
    }
    return {{"maps", maps}, {"notes", notes}};
}

ordered_json play_data(const GameDigest& digest, const RatingList& list) {
    ordered_json endings = ordered_json::array();
    for (const auto& [reason, games] : digest.endings()) {
        endings.push_back({{"reason", ending_words(reason)}, {"games", games}});
    }
    std::int64_t swaps = 0;
    std::int64_t swap_chances = 0;
    for (const auto& [name, player] : digest.players()) {
        swaps += player.swaps;
        swap_chances += player.swap_chances;
    }
    ordered_json conduct = ordered_json::array();
    for (const ListedPlayer& listed : most_active(list, most_in_conduct)) {
        const auto player = digest.players().find(listed.name);
        conduct.push_back(conduct_row(
            listed.name, player == digest.players().end() ? PlayerDigest() : player->second));
    }
    return {{"lengths", digest.lengths()},
            {"endings", endings},
            {"swaps", swaps},
            {"swapChances", swap_chances},
            {"conduct", conduct},
            {"notes", selection_notes(conduct.size(), list)}};
}

ordered_json scores_data(const GameDigest& digest, const RatingList& list) {
    PlayerScoreCounter counter;
    for (const KeptGame& game : digest.kept()) {
        if (game.is_rated) {
            counter.add(game.record, game.rated, game.is_whole);
        }
    }
    ordered_json players = ordered_json::array();
    for (int player = 0; player < std::ssize(list.names); ++player) {
        const PlayerScores scores = counter.scores(player, list.names);
        if (scores.opponents.empty()) {
            continue;
        }
        players.push_back({{"name", list.names[player]},
                           {"opponents", score_rows(scores.opponents)},
                           {"boards", score_rows(scores.boards)},
                           {"openings", score_rows(scores.openings)},
                           {"swaps", score_rows(scores.swaps)}});
    }
    return players;
}

ordered_json moves_data(const Rules& rules, const std::vector<Move>& moves,
                        const Evaluations& evaluations) {
    ordered_json data{
        {"columns", rules.size.columns}, {"rows", rules.size.rows}, {"moves", to_string(moves)}};
    for (std::size_t number = 0; number < evaluations.size(); ++number) {
        if (const auto& evaluation = evaluations[number]) {
            data["evaluations"].push_back({number + 1,
                                           chooser_of(rules, number) == Seat::first ? 0 : 1,
                                           json_number(evaluation->win_rate, 4), evaluation->visits,
                                           to_string(evaluation->line)});
        }
    }
    return data;
}

ordered_json games_data(const GameDigest& digest, const RatingList& list, bool has_stored_numbers) {
    ordered_json games = ordered_json::array();
    for (const KeptGame& game : digest.kept()) {
        games.push_back(listed_game(game, list, has_stored_numbers));
    }
    std::vector<std::string> notes;
    if (std::ssize(games) < digest.offered()) {
        notes.push_back(fmt::format(
            "Lists the last {} of {}; ratings and statistics count them all.",
            counted(std::ssize(games), "game"),
            counted(digest.offered(), digest.offered() == list.games ? "rated game" : "game")));
    }
    if (digest.without_place() > 0) {
        notes.push_back("Rated but not listed: " + counted(digest.without_place(), "game") +
                        " from counts of wins, or whose seats are unknown.");
    }
    if (list.calendar) {
        notes.push_back(GameTimes{list.time_source}.note() + R"( These have "c." before them.)");
    }
    return {{"list", std::move(games)}, {"notes", notes}};
}

} // namespace hexarena
