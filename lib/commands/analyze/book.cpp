#include "lib/analysis/openings/book.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/games/sgf/writer.hpp"
#include "formats/json/json_values.hpp"
#include "formats/source/overwrite_checks.hpp"
#include "lib/analysis/openings/self_play.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/base/os/file.hpp"
#include "lib/commands/analyze/commands.hpp"
#include "lib/commands/analyze/comparable_games.hpp"
#include "lib/commands/analyze/proportion_output.hpp"
#include "lib/game/rules/board_size.hpp"
#include "lib/terminal/standard_output.hpp"
#include "lib/terminal/terminal.hpp"

namespace hexarena {
namespace {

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

    play_for_book(self_play, options.standard, candidates,
                  [&](const GameRecord& game) { append(to_sgf(game)); });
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
                const BookOptions& options, std::ostream& out) {
    if (options.format == OutputFormat::json) {
        out << json_text(book_json(selection, notes)) << '\n';
    } else if (options.format != OutputFormat::text || options.output.names_file()) {
        write_table(book_table(selection, notes), options.format, out, std::cerr);
    } else {
        out << book_lines(selection) << std::flush;
        for (const std::string& note : notes) {
            std::cerr << note << '\n';
        }
    }
}

} // namespace

void play_for_book(const SelfPlayOptions& options, const BookStandard& standard,
                   BookCandidates& candidates, const std::function<void(const GameRecord&)>& keep) {
    StatusLine status;
    play_for_book(options, standard, candidates, keep,
                  [&](std::string_view phase, std::int64_t games) {
                      if (status.is_due()) {
                          status.show(fmt::format("{}: {} played", phase, counted(games, "game")));
                      }
                  });
}

int write_book(const BookOptions& options, std::ostream& out) {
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
        comparable = read_comparable_games(options.sources, options.standard.depth + 1);
    }
    for (const GameRecord& game : comparable.games) {
        candidates.add(game);
    }
    const BookSelection selection = candidates.select();
    const std::string summary = describe_selection(selection, options.standard);
    if (selection.openings.empty()) {
        throw Error(summary + " Try a smaller --depth or --min-games, or a larger --tolerance.");
    }
    comparable.notes.insert(comparable.notes.begin(), summary);
    print_book(selection, comparable.notes, options, out);
    if (file) {
        file->write(book_lines(selection));
        file->commit();
    }
    return comparable.exit_status;
}

} // namespace hexarena
