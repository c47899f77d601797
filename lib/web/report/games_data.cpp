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
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/rules/board_size.hpp"
#include "lib/game/rules/game.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/ratings/lists/rating_list.hpp"
#include "lib/web/report/game_digest.hpp"
#include "lib/web/report/report_data.hpp"

namespace hexarena {
namespace {

using nlohmann::ordered_json;

constexpr std::size_t most_heat_maps = 6;
constexpr std::size_t most_in_habits = 24;

/// A cell and its image under half a turn are the same opening, and share their counts.
ordered_json first_move_cells(const BoardDigest& board) {
    ordered_json cells = ordered_json::array();
    for (int index = 0; index < board.size.cell_count(); ++index) {
        FirstMoveCounts counts = board.first_moves[index];
        const int twin = board.size.index_of(rotated(board.size.cell_at(index), board.size));
        if (twin != index) {
            counts.games += board.first_moves[twin].games;
            counts.opener_wins += board.first_moves[twin].opener_wins;
            counts.swaps += board.first_moves[twin].swaps;
        }
        cells.push_back(
            {{"games", counts.games}, {"wins", counts.opener_wins}, {"swaps", counts.swaps}});
    }
    return cells;
}

ordered_json habits_row(const ListedPlayer& player, const PlayerHabits& habits) {
    const auto mean_seconds = [&](std::int64_t count) {
        return json_number(count > 0 ? habits.seconds / static_cast<double>(count) : NAN, 6);
    };
    return {{"name", player.name},
            {"swapChances", habits.swap_chances},
            {"swaps", habits.swaps},
            {"perMove", mean_seconds(habits.timed_moves)},
            {"perGame", mean_seconds(habits.timed_games)},
            {"longest", json_number(habits.timed_moves > 0 ? habits.longest_move : NAN, 6)},
            {"timeLosses", habits.time_losses}};
}

ordered_json replay_data(const GameRecord& record) {
    const std::vector<Cell> chain = Game(record.rules, record.moves).board().winning_chain();
    ordered_json replay = moves_data(record.rules, record.moves, record.evaluations);
    replay["chain"] = to_string(chain);
    replay["reason"] = record.result ? name_of(record.result->reason) : "undecided";
    replay["sgf"] = to_sgf(record);
    replay["url"] = to_hexworld_url(record);
    if (const auto swapped = swap_decision(record.rules, record.moves, record.opening_length)) {
        replay["swapped"] = *swapped;
    }
    return replay;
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
    game["date"] = is_rated && rated.day == no_day ? "" : record.date;
    if (!is_rated) {
        game["unrated"] = true;
    }
    if (is_whole) {
        game["replay"] = replay_data(record);
    }
    return game;
}

} // namespace

ordered_json boards_data(const GameDigest& digest) {
    std::vector<std::pair<std::string, BoardDigest>> boards(digest.boards().begin(),
                                                            digest.boards().end());
    std::ranges::stable_sort(boards, std::greater(),
                             [](const auto& named) { return named.second.games; });
    std::vector<std::string> notes;
    if (boards.size() > most_heat_maps) {
        notes.push_back(
            fmt::format("Shows the {} most played of {} boards.", most_heat_maps, boards.size()));
        boards.resize(most_heat_maps);
    }
    ordered_json maps = ordered_json::array();
    for (const auto& [name, board] : boards) {
        maps.push_back({{"name", name},
                        {"columns", board.size.columns},
                        {"rows", board.size.rows},
                        {"games", board.games},
                        {"cells", first_move_cells(board)}});
    }
    return {{"maps", maps}, {"notes", notes}};
}

ordered_json play_data(const GameDigest& digest, const RatingList& list) {
    ordered_json endings = ordered_json::array();
    for (const auto& [reason, games] : digest.endings()) {
        endings.push_back({{"reason", name_of(reason)}, {"games", games}});
    }
    std::int64_t swaps = 0;
    std::int64_t swap_chances = 0;
    for (int player = 0; player < std::ssize(list.names); ++player) {
        swaps += digest.habits_of(player).swaps;
        swap_chances += digest.habits_of(player).swap_chances;
    }
    ordered_json habits = ordered_json::array();
    for (const ListedPlayer& player : most_active(list, most_in_habits)) {
        habits.push_back(habits_row(player, digest.habits_of(player.number)));
    }
    return {{"lengths", digest.lengths()},
            {"endings", endings},
            {"swaps", swaps},
            {"swapChances", swap_chances},
            {"habits", habits},
            {"notes", selection_notes(habits.size(), list)}};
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

ordered_json games_data(const GameDigest& digest, const RatingList& list) {
    return games_data(digest, list, false);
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
    return {{"list", std::move(games)}, {"notes", notes}};
}

} // namespace hexarena
