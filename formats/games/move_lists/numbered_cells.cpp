#include "formats/games/move_lists/numbered_cells.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "formats/games/move_lists/number_rows.hpp"
#include "formats/games/registry.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

/// What only several lines can show about a table with a move in each field.
struct NumberLayout {
    int margin = 0;          ///< The empty columns at its left.
    bool has_index = false;  ///< Its first column numbers the games.
    bool has_labels = false; ///< Its last holds a winner or a value, though 1 is also a cell.
};

/// pandas heads its columns 0, 1, 2 and so on.
bool is_numbered_heading(const NumberRow& row, BoardSize size) {
    const auto is_misplaced = [&](const NumberWord& word) {
        return word.value != &word - row.words.data();
    };
    return std::ssize(row.words) > size.columns + 1 &&
           std::ranges::none_of(row.words, is_misplaced);
}

/// Whether the last word of a row is no move, though it could be the number of one.
bool ends_in_label(const NumberRow& row, const NumberLayout& layout, const Replay& replay) {
    const NumberWord& last = row.words.back();
    const auto has_point = [](const NumberWord& word) {
        return word.token.text.find('.') != std::string_view::npos;
    };
    return row.words.size() > 1 && last.may_be_label() &&
           (layout.has_labels || !last.is_cell() || replay.is_decided() ||
            (has_point(last) && !has_point(row.words.front())));
}

/// Returns the first word that it leaves out as a label.
std::optional<Token> play_number_row(const NumberRow& row, const NumberLayout& layout,
                                     ParsedGame& game) {
    Replay replay(game.record, game.findings);
    std::optional<Token> unused = row.unused;
    for (const NumberWord& word : row.words) {
        const bool is_first = &word == &row.words.front();
        if ((is_first && layout.has_index && !row.unused) ||
            (&word == &row.words.back() && ends_in_label(row, layout, replay))) {
            unused = unused.value_or(word.token);
        } else if (word.separators > (is_first ? layout.margin : 1)) {
            game.findings.add(checks::missing_moves, word.token.offset,
                              "the field before " + in_quotes(word.token.text) + " is empty",
                              replay.move_count() + 1);
            return unused;
        } else if (word.value) {
            play_numbered_cell(*word.value, replay.turn(), word.token, replay);
        } else if (const auto move = parse_move(word.token.text); move && !move->is_stone()) {
            replay.play(replay.turn(), *move, word.token);
        } else if (equals_ignoring_case(word.token.text, "resign")) {
            replay.concede(replay.turn(), Reason::resignation, word.token);
        } else {
            replay.reject(word.token, "is not the number of a cell");
        }
    }
    replay.conclude({});
    return unused;
}

bool has_label_column(std::span<const NumberRow> rows, const NumberLayout& layout, BoardSize size) {
    constexpr int enough_games = 8;
    int shown = 0;
    int won_by_last = 0;
    for (const NumberRow& row : rows) {
        if (row.unused || row.was_padded || !row.words.back().may_be_label()) {
            return false;
        }
        ParsedGame game{.record = {.rules = {.size = size}}};
        NumberRow moves = row;
        moves.words.erase(moves.words.begin(), moves.words.begin() + (layout.has_index ? 1 : 0));
        const bool is_label =
            play_number_row(moves, {.margin = layout.margin + 1}, game).has_value();
        shown += is_label ? 1 : 0;
        won_by_last += !is_label && game.record.result ? 1 : 0;
    }
    return shown > won_by_last ||
           (std::ssize(rows) >= enough_games && 2 * std::ptrdiff_t{won_by_last} < std::ssize(rows));
}

NumberLayout survey_number_rows(TextStream& stream, BoardSize size) {
    constexpr std::size_t sample_size = std::size_t{1} << 16;
    const std::string_view sample = stream.peek(sample_size).substr(0, sample_size);
    std::vector<std::string_view> lines = lines_of_sample(sample);
    lines.resize(lines.size() - (sample.size() == sample_size ? 1 : 0));
    std::vector<NumberRow> rows;
    NumberRow heading;
    for (const std::string_view line : lines) {
        NumberRow row = split_number_row(line);
        if (row.is_data() && !is_numbered_heading(row, size)) {
            rows.push_back(std::move(row));
        } else if (rows.empty() && !row.words.empty()) {
            heading = std::move(row);
        }
    }
    if (rows.empty()) {
        return {};
    }
    const auto margin_of = [](const NumberRow& row) { return row.words.front().separators; };
    NumberLayout layout{.margin = margin_of(*std::ranges::min_element(rows, {}, margin_of))};
    // A title is no heading, so there must be one field for each of at least two moves.
    layout.has_index = heading.words.size() > 1 && heading.words[1].separators == 1 &&
                       heading.words.size() + 1 >= rows.front().words.size() &&
                       !rows.front().unused &&
                       (margin_of(heading) > layout.margin ||
                        is_one_of(to_lower(heading.words[0].token.text),
                                  {"id", "index", "game", "game_id", "episode"}));
    layout.has_labels = has_label_column(rows, layout, size);
    return layout;
}

void read_numbered_lists(TextStream& stream, const ReadOptions& options,
                         const ParsedGameVisitor& visit) {
    if (!options.is_size_stated) {
        throw UsageError("--read-cells numbers needs --board, since a list of numbers names none");
    }
    const BoardSize size = options.default_size;
    const NumberLayout layout = survey_number_rows(stream, size);
    ParsedGame game{.findings = Findings(options.strict)};
    std::int64_t games = 0;
    std::int64_t decided = 0;
    bool has_warned = false;
    while (const std::optional<TextLine> line = stream.next_line()) {
        const NumberRow row = split_number_row(line->text);
        game.text = line->text;
        game.start = {line->number, 1};
        if (!line->too_long && (!row.is_data() || (games == 0 && is_numbered_heading(row, size)))) {
            if (row.numbers() > 1) {
                options.warn(checks::unused_text, game.text, game.start, 0,
                             "this line was taken for a heading or a note, and not for a game");
            } else if (!row.words.empty()) {
                report_stray_games(game.text, game.start, options);
            }
            continue;
        }
        game.reset_record();
        game.record.rules.size = size;
        game.findings.clear();
        if (line->too_long) {
            game.findings.add(checks::too_large, 0, "the line is longer than 1 MiB");
        } else if (!row.is_whole) {
            game.findings.add(checks::syntax, 0,
                              "each line must hold one whole list of moves, and no other list");
        } else if (const auto unused = play_number_row(row, layout, game);
                   unused && !std::exchange(has_warned, true)) {
            options.warn(checks::unused_text, game.text, game.start, unused->offset,
                         in_quotes(unused->text) +
                             " and the like on other lines were taken for labels, and not read; "
                             "the moves alone decide who won");
        }
        ++games;
        decided += game.record.result && !game.findings.has(checks::after_end) ? 1 : 0;
        visit(game);
    }
    // On another board the same numbers are other cells, and often a legal game.
    if (2 * decided < games) {
        options.warn(checks::inferred_size, "", {}, 0,
                     fmt::format("only {} of {} came to an end on {}; if more should, check "
                                 "--board, and that a number is row x columns + column, from 0",
                                 decided, counted(games, "game"), to_string(size)));
    }
}

} // namespace

void play_numbered_cell(double number, Colour colour, Token token, Replay& replay) {
    const BoardSize size = replay.board().size();
    const int cells = size.cell_count();
    if (number < 0 || number > cells || number != std::floor(number) ||
        (number == cells && replay.move_count() != 1)) {
        replay.reject(token, fmt::format("is not a cell of {}, which has the numbers 0 to {}",
                                         to_string(size), cells - 1));
    } else if (const int index = static_cast<int>(number); index < cells) {
        replay.place(colour, {index % size.columns, index / size.columns}, token);
    } else if (size.is_square()) {
        replay.play(colour, Move::swap(), token);
    } else {
        replay.reject(token, "is a swap, which leaves the later numbers unclear on a board that "
                             "is not square");
    }
}

/// One game on each line, as in `2,5,7,11`. Only the user can say that numbers are cells.
constinit const GameFormat numbered_list_format{
    .name = "numbers",
    .recognise =
        [](const TextSample& sample) {
            return sample.cells == CellNotation::numbers && !sample.has_json &&
                           classify_number_rows(sample.lines) == NumberRows::moves
                       ? Likeness::by_heading
                       : Likeness::none;
        },
    .read_games = read_numbered_lists,
};

} // namespace hexarena
