#include "lib/analysis/openings/book.hpp"

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <climits>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/games/sgf/writer.hpp"
#include "formats/source/overwrite_checks.hpp"
#include "lib/analysis/self_play.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/game/rules/cell.hpp"
#include "tools/common/command.hpp"
#include "tools/common/files/sources.hpp"
#include "tools/common/standard_output.hpp"
#include "tools/common/terminal.hpp"
#include "tools/hex-analyze/options.hpp"
#include "tools/hex-analyze/proportion_output.hpp"

namespace hexarena {
namespace {

struct BookOptions {
    SourceOptions sources;     ///< The games to use, unless there is an engine.
    SelfPlayOptions self_play; ///< The engine to use instead, on the board of the selection.
    BookStandard standard;
    CountingOptions counting;
    OutputFormat format = OutputFormat::text;
    OutputFile output;
    OutputFile games_file; ///< Where self-play's games are kept, if anywhere.
};

/// Games are written as they end, so that an interruption or a failing engine loses none.
void gather_from_self_play(const BookOptions& options, BookCandidates& candidates) {
    SelfPlayOptions self_play = options.self_play;
    self_play.size = options.sources.selection.size.value_or(BoardSize{});
    if (self_play.games < options.standard.least_games) {
        throw UsageError(fmt::format("--games {} cannot reach --min-games {}", self_play.games,
                                     options.standard.least_games));
    }
    const auto append = [&](std::string_view text) {
        if (!options.games_file.path.empty()) {
            append_to_file(options.games_file.path, text);
        }
    };
    append(""); // A file that cannot be written is found before any game is played.

    StatusLine status;
    play_for_book(
        self_play, options.standard, candidates,
        [&](const GameRecord& game) { append(to_sgf(game)); },
        [&](std::string_view phase, std::int64_t games) {
            if (status.is_due()) {
                status.show(fmt::format("{}: {} played", phase, counted(games, "game")));
            }
        });
}

std::string describe_selection(const BookSelection& selection, const BookStandard& standard) {
    return fmt::format("{} of depth {} from {}. Dropped: {} with under {}, {} further than {:g} "
                       "points from 50%, {} that split every pair.",
                       counted(std::ssize(selection.openings), "opening"), standard.depth,
                       counted(std::int64_t(selection.candidates), "candidate"), selection.too_rare,
                       counted(standard.least_games, "game"), selection.lopsided,
                       100 * standard.tolerance, selection.always_split);
}

std::string book_lines(const BookSelection& selection) {
    std::string lines;
    for (const BookOpening& opening : selection.openings) {
        lines += to_string(opening.stones) + '\n';
    }
    return lines;
}

/// Unlike games, the lines of a book are all of one length.
bool is_book(std::string_view text) {
    const std::vector<std::string_view> lines = split(trim(text), '\n');
    const std::size_t depth = split_words(lines.front()).size();
    return std::ranges::all_of(lines, [&](std::string_view line) {
        const std::vector<std::string_view> words = split_words(line);
        return words.size() == depth && std::ranges::all_of(words, [](std::string_view word) {
                   return parse_cell(word).has_value();
               });
    });
}

Table book_table(const BookSelection& selection, const std::vector<std::string>& notes) {
    Table table{.headings = {"Opening", "Games", "Black wins", "Low", "High", "Pairs", "Split"},
                .notes = notes};
    for (const BookOpening& opening : selection.openings) {
        std::vector<Field> row{to_string(opening.stones), opening.black_wins.trials};
        append_with_interval(row, opening.black_wins);
        row.insert(row.end(), {opening.split_pairs.trials, opening.split_pairs.successes});
        table.rows.push_back(std::move(row));
    }
    return table;
}

nlohmann::ordered_json book_json(const BookSelection& selection,
                                 const std::vector<std::string>& notes) {
    auto openings = nlohmann::ordered_json::array();
    for (const BookOpening& opening : selection.openings) {
        openings.push_back({{"moves", to_string(opening.stones)},
                            {"black_wins", proportion_json(opening.black_wins)},
                            {"split_pairs", proportion_json(opening.split_pairs)}});
    }
    return {{"candidates", selection.candidates},
            {"dropped",
             {{"too_rare", selection.too_rare},
              {"lopsided", selection.lopsided},
              {"always_split", selection.always_split}}},
            {"notes", notes},
            {"openings", openings}};
}

void print_book(const BookSelection& selection, const std::vector<std::string>& notes,
                const BookOptions& options) {
    if (options.format != OutputFormat::text || options.output.names_file()) {
        write_result(options.format, book_json, book_table, selection, notes);
    } else {
        std::cout << book_lines(selection) << std::flush;
        for (const std::string& note : notes) {
            std::cerr << note << '\n';
        }
    }
}

/// Throws `Error`, and writes no book, if no opening meets the standard.
int write_book(const BookOptions& options) {
    if (options.sources.sources.empty() == options.self_play.engine.command.empty()) {
        throw UsageError("a book comes either from a SOURCE or from --engine COMMAND");
    }
    options.output.require_replaceable({"a book of openings", is_book}, options.sources.sources);
    options.games_file.require_replaceable(games_kind(RecordFormat::sgf));
    if (!options.games_file.path.empty() && options.games_file.path == options.output.path) {
        throw UsageError("-o would replace the games of --keep");
    }
    std::optional<AtomicFile> file;
    if (options.output.names_file()) {
        file.emplace(options.output.path);
    }
    BookCandidates candidates(options.standard);
    ComparableGames comparable;
    if (options.sources.sources.empty()) {
        gather_from_self_play(options, candidates);
    } else {
        comparable =
            read_comparable_games(options.sources, options.counting, options.standard.depth + 1);
    }
    for (const GameRecord& game : comparable.games) {
        candidates.add(game);
    }
    const BookSelection selection = candidates.select();
    const std::string summary = describe_selection(selection, options.standard);
    if (selection.openings.empty()) {
        std::string message =
            summary + " Try a smaller --depth or --min-games, or a larger --tolerance.";
        for (const std::string& note : comparable.notes) {
            message.append(" ").append(note);
        }
        throw Error(message);
    }
    comparable.notes.insert(comparable.notes.begin(), summary);
    print_book(selection, comparable.notes, options);
    if (file) {
        file->write(book_lines(selection));
        file->commit();
    }
    return comparable.exit_status;
}

} // namespace

ToolCommand book_command() {
    ToolCommand command("book", 60, "Choose distinct, balanced openings for a tournament",
                        "hex-analyze book games/ --board 13 --depth 2 -o openings.txt\n"
                        "hex-analyze book --engine \"hex-engine --seed {seed}\" --board 9 --count "
                        "10 -o openings.txt");
    auto& options = command.runs(write_book);
    add_source_options(command, options.sources);
    add_counting_options(command, options.counting);
    command.find("SOURCE")->required(false);
    BookStandard& standard = options.standard;
    for (CLI::Option* option :
         {command.number("--depth", standard.depth, 1, 100, "N", "Stones in each opening"),
          command.number("--count", standard.count, 1, 100'000, "N", "The most openings"),
          command.number("--min-games", standard.least_games, 1, INT_MAX, "N",
                         "The decided games that an opening needs"),
          command.number("--tolerance", standard.tolerance, 0.0, 0.5, "SHARE",
                         "How far Black's share of the wins may lie from 0.5")}) {
        option->capture_default_str();
    }
    command.option("-o,--output", options.output.path, "FILE",
                   "Write the book here, and print its figures");
    command.force({&options.output.is_forced, &options.games_file.is_forced});
    command.table_format(options.format);
    SelfPlayOptions& self_play = options.self_play;
    CLI::Option* engine =
        add_engine_options(command, self_play.engine, "Use this engine's self-play on --board");
    for (CLI::Option* option :
         {command.number("--games", self_play.games, 2, 100'000, "N", "Games for a candidate"),
          command.number("--concurrency", self_play.concurrency, 1, 1024, "N", "Games at once"),
          command.option("--keep", options.games_file.path, "FILE",
                         "Append the games to this SGF file")}) {
        option->group("Engine")->needs(engine)->capture_default_str();
    }
    return command;
}

} // namespace hexarena
