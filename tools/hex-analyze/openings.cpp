#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <climits>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/source/overwrite_checks.hpp"
#include "formats/source/typed_moves.hpp"
#include "lib/analysis/openings/statistics.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "tools/common/command.hpp"
#include "tools/common/files/output.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/hex-analyze/options.hpp"
#include "tools/hex-analyze/proportion_output.hpp"

namespace hexarena {
namespace {

struct OpeningsOptions {
    static constexpr int default_least_games_in_map = 5;

    SourceOptions sources;
    std::string moves;              ///< The moves that lead to the position to examine.
    std::optional<int> least_games; ///< The games that a move needs in order to be shown.
    CountingOptions counting;
    OutputFormat format = OutputFormat::text;
    OutputFile picture;
    OpeningFigure figure = OpeningFigure::wins;
};

Table openings_table(const OpeningStats& stats, const GameRecord& start,
                     const std::vector<std::string>& notes) {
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
    table.notes.insert(table.notes.end(), notes.begin(), notes.end());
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

int explore_openings(const OpeningsOptions& options) {
    require_place_for_picture(options.picture, options.sources.sources);
    if (options.figure == OpeningFigure::swaps && !options.moves.empty()) {
        throw UsageError("only first stones are swapped, so --show swaps takes no --moves");
    }
    // An upper bound on the moves needed: each typed move has at least two characters, and a game
    // may add a swap and the next move.
    const ComparableGames comparable =
        read_comparable_games(options.sources, options.counting, options.moves.size() / 2 + 2);
    GameRecord start{.rules = comparable.rules};
    append_typed_moves(start, options.moves);
    if (std::ranges::any_of(start.moves, &Move::is_pass)) {
        throw UsageError("--moves: an opening cannot contain a pass");
    }
    OpeningStats stats = opening_stats(comparable.games, start);
    if (!options.picture.path.empty()) {
        const int least = options.least_games.value_or(OpeningsOptions::default_least_games_in_map);
        write_picture(options.picture, opening_map(stats, start, options.figure, least));
    }
    if (options.picture.path == "-") {
        return comparable.exit_status;
    }
    std::erase_if(stats.continuations, [&](const Continuation& next) {
        return next.games < options.least_games.value_or(1);
    });
    write_result(options.format, openings_json, openings_table, stats, start, comparable.notes);
    return comparable.exit_status;
}

} // namespace

ToolCommand openings_command() {
    ToolCommand command("openings", 50, "Count the moves played in a position, and their results",
                        "hex-analyze openings games/ --board 13\n"
                        "hex-analyze openings games/ --moves \"c2 swap\" --min-games 20\n"
                        "hex-analyze openings games/ --show swaps --svg swaps.svg");
    auto& options = command.runs(explore_openings);
    add_source_options(command, options.sources);
    add_counting_options(command, options.counting);
    command.option("--moves", options.moves, "\"a1 b2\"", "The position, if not the empty board");
    command.number("--min-games", options.least_games, 1, INT_MAX, "N",
                   "Leave out rarer moves (default: 1, and 5 for a rate in the map)");
    command.output("-o,--svg", options.picture, "Draw a heat map");
    command
        .choice("--show", options.figure, OpeningFigure::wins, {"wins", "swaps", "games"},
                "The figure in the map; the first is the default")
        ->needs("--svg");
    command.table_format(options.format);
    return command;
}

} // namespace hexarena
