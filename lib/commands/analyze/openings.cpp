#include <algorithm>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "formats/source/overwrite_checks.hpp"
#include "lib/analysis/openings/heat_map.hpp"
#include "lib/analysis/openings/statistics.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/commands/analyze/commands.hpp"
#include "lib/commands/analyze/comparable_games.hpp"
#include "lib/commands/analyze/moves_option.hpp"
#include "lib/commands/analyze/proportion_output.hpp"
#include "lib/commands/common/picture.hpp"
#include "lib/terminal/standard_output.hpp"

namespace hexarena {
namespace {

Table openings_table(const OpeningStats& stats, const GameRecord& start) {
    const bool is_first_move = start.moves.empty();
    Table table{.headings = {"Move", "Games", "Share", "Wins", "Low", "High"}};
    if (is_first_move) {
        table.headings.insert(table.headings.end(), {"Swapped", "Opener wins"});
    }
    for (const Continuation& next : stats.continuations) {
        std::vector<Field> row{to_string(next.cell), next.games,
                               Field::percent(static_cast<double>(next.games) / stats.games)};
        append_with_interval(row, next.wins);
        if (is_first_move) {
            row.push_back(Field::percent(next.swaps.share()));
            row.push_back(Field::percent(next.opener_wins.share()));
        }
        table.rows.push_back(std::move(row));
    }
    table.notes = {
        fmt::format("{} on {}, with rotations merged.", counted(stats.games, "game"),
                    describe_start(start)),
        fmt::format("Wins are those of {}; Low and High bound their 95% interval.",
                    is_first_move ? "the stone, whoever has it after any swap" : "the mover")};
    return table;
}

nlohmann::ordered_json openings_json(const OpeningStats& stats, const GameRecord& start,
                                     const std::vector<std::string>& notes) {
    auto moves = nlohmann::ordered_json::array();
    for (const Continuation& next : stats.continuations) {
        moves.push_back({{"move", to_string(next.cell)},
                         {"games", next.games},
                         {"wins", proportion_json(next.wins)}});
        if (start.moves.empty()) {
            moves.back()["swaps"] = proportion_json(next.swaps);
            moves.back()["opener_wins"] = proportion_json(next.opener_wins);
        }
    }
    return {{"columns", start.rules.size.columns},
            {"rows", start.rules.size.rows},
            {"position", to_string(start.moves)},
            {"games", stats.games},
            {"notes", notes},
            {"moves", moves}};
}

} // namespace

int explore_openings(const OpeningsOptions& options, std::ostream& out) {
    require_place_for_picture(options.picture, options.sources.sources);
    if (options.figure == OpeningFigure::swaps && !options.moves.empty()) {
        throw UsageError("only first stones are swapped, so --show swaps takes no --moves");
    }
    // An upper bound on the moves needed: each typed move has at least two characters, and a game
    // may add a swap and the next move.
    const ComparableGames comparable =
        read_comparable_games(options.sources, options.moves.size() / 2 + 2);
    GameRecord start{.rules = comparable.rules};
    append_typed_moves(start, options.moves);
    if (std::ranges::any_of(start.moves, &Move::is_pass)) {
        throw UsageError("--moves: an opening cannot contain a pass");
    }
    OpeningStats stats = opening_stats(comparable.games, start);
    if (!options.picture.path.empty()) {
        const int least = options.least_games.value_or(OpeningsOptions::default_least_games_in_map);
        write_picture(options.picture, opening_map(stats, start, options.figure, least), out);
    }
    if (options.picture.path == "-") {
        return comparable.exit_status;
    }
    std::erase_if(stats.continuations, [&](const Continuation& next) {
        return next.games < options.least_games.value_or(1);
    });
    if (options.format == OutputFormat::json) {
        out << json_text(openings_json(stats, start, comparable.notes)) << '\n';
    } else {
        Table table = openings_table(stats, start);
        table.notes.insert(table.notes.end(), comparable.notes.begin(), comparable.notes.end());
        write_table(table, options.format, out, std::cerr);
    }
    return comparable.exit_status;
}

} // namespace hexarena
