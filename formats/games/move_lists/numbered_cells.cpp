#include "formats/games/move_lists/numbered_cells.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "formats/games/registry.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/error.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

struct NumberWord {
    Token token;
    std::optional<double> value;
    int field = 0; ///< How many commas, semicolons and tabs outside any list precede it.

    bool is_cell() const { return value && *value >= 0 && *value == std::floor(*value); }

    /// Whether it could be a winner or the value of a position.
    bool may_be_label() const { return value && *value >= -1 && *value <= 2; }
};

/// One line, split into its list of moves and the rest.
struct NumberRow {
    std::vector<NumberWord> words;
    std::optional<Token> unused; ///< The first word in a field beside the list.
    int lists = 0;               ///< The pairs of brackets that hold words.
    bool is_cut = false;         ///< Its list begins or ends on another line.

    std::ptrdiff_t numbers() const {
        return std::ranges::count_if(words,
                                     [](const NumberWord& word) { return word.value.has_value(); });
    }

    bool is_game() const {
        return 2 * numbers() > std::ssize(words) - (words.size() == 2 && words[0].value ? 1 : 0);
    }
};

std::optional<double> number_in_word(std::string_view word) {
    // "1." numbers a move or a game.
    return is_digit(word.back()) ? parse_number<double>(word.substr(word[0] == '+' ? 1 : 0))
                                 : std::nullopt;
}

/// In a row of a table, such as `7,"2 5 11",ada`, the moves are the one field with many numbers.
void keep_field_of_moves(NumberRow& row, std::optional<int> listed) {
    std::vector<NumberWord>& words = row.words;
    std::optional<int> field = listed;
    for (std::size_t index = 1; index < words.size() && !listed; ++index) {
        if (words[index].field == words[index - 1].field && words[index].value &&
            words[index - 1].value) {
            if (field && field != words[index].field) {
                return;
            }
            field = words[index].field;
        }
    }
    if (!field ||
        (!listed && 2 * std::ranges::count(words, *field, &NumberWord::field) < row.numbers())) {
        return;
    }
    const auto is_beside = [&](const NumberWord& word) { return word.field != field; };
    if (const auto beside = std::ranges::find_if(words, is_beside); beside != words.end()) {
        row.unused = beside->token;
    }
    std::erase_if(words, is_beside);
}

NumberRow split_number_row(std::string_view line) {
    constexpr std::string_view separators = " ,;\t|\"'[]()";
    NumberRow row;
    const std::size_t label = line.substr(0, line.find_first_of(",;[")).find(':') + 1;
    line = line.substr(0, trim(line).starts_with('#') ? 0 : line.find('#', label));
    std::optional<int> listed;
    int field = 0;
    char bracket = ' '; // The last one.
    bool is_quoted = false;
    for (std::size_t at = label; at < line.size();) {
        const char c = line[at];
        const bool ends_list = !row.words.empty() && row.words.back().field == field;
        if (separators.find(c) == separators.npos) {
            const std::string_view word = line.substr(at, line.find_first_of(separators, at) - at);
            row.words.push_back({{word, at}, number_in_word(word), field});
            at += word.size();
            continue;
        }
        if (c == '[' || c == ']') {
            row.is_cut = row.is_cut || (c == ']' && bracket == ' ');
            if (c == ']' && bracket == '[' && ends_list) {
                ++row.lists;
                listed = field;
            }
            bracket = c;
            ++field;
        } else if (c == '"') {
            is_quoted = !is_quoted;
        } else if (c != ' ' && bracket != '[' && !is_quoted) {
            ++field;
        }
        ++at;
    }
    row.is_cut = row.is_cut || bracket == '[';
    keep_field_of_moves(row, listed);
    return row;
}

/// Drops the -1s with which an array fills up its shorter games. A single one may be a label.
bool drop_padding(std::vector<NumberWord>& words) {
    const auto is_filler = [](const NumberWord& word) { return word.value == -1; };
    const auto padding = std::find_if_not(words.rbegin(), words.rend(), is_filler).base();
    const bool is_padded = words.end() - padding > 1;
    words.erase(is_padded ? padding : words.end(), words.end());
    return is_padded;
}

/// Plays a row. Returns its last number if that was left out as a label: because the file
/// `has_labels`, because it is no cell, or because the game was over.
std::optional<Token> play_number_row(const NumberRow& row, bool has_labels, ParsedGame& game) {
    Replay replay(game.record, game.findings);
    std::optional<Token> label;
    for (const NumberWord& word : row.words) {
        const bool is_last = &word == &row.words.back() && row.words.size() > 1;
        if (is_last && word.may_be_label() &&
            (has_labels || !word.is_cell() || replay.is_decided() ||
             (word.token.text.find('.') != std::string_view::npos &&
              row.words[0].token.text.find('.') == std::string_view::npos))) {
            label = word.token;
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
    return label;
}

/// Whether each game ends in a label such as 1 or -1. One line cannot show that, since 1 is also a
/// cell.
bool has_label_column(std::string_view head, BoardSize size) {
    constexpr int enough_games = 8;
    int games = 0;
    int shown = 0;
    int won_by_last = 0;
    for (std::size_t length = 0; !head.empty();
         head.remove_prefix(std::min(length + 1, head.size()))) {
        length = line_length(head);
        NumberRow row = split_number_row(head.substr(0, length));
        // The sample may end within its last line.
        if (!row.is_game() || row.words.size() < 2 ||
            (length == head.size() && games >= enough_games)) {
            continue;
        }
        if (row.unused || drop_padding(row.words) || !row.words.back().may_be_label()) {
            return false;
        }
        ParsedGame game{.record = {.rules = {.size = size}}};
        const bool is_label = play_number_row(row, false, game).has_value();
        ++games;
        shown += is_label ? 1 : 0;
        won_by_last += !is_label && game.record.result ? 1 : 0;
    }
    return shown > won_by_last || (games >= enough_games && 2 * won_by_last < games);
}

void read_numbered_lists(TextStream& stream, const ReadOptions& options,
                         const ParsedGameVisitor& visit) {
    if (!options.is_size_stated) {
        throw UsageError("--read-cells numbers needs --board, since a list of numbers names none");
    }
    constexpr std::size_t sample_size = std::size_t{1} << 16;
    const BoardSize size = options.default_size;
    const bool has_labels = has_label_column(stream.peek(sample_size).substr(0, sample_size), size);
    ParsedGame game{.findings = Findings(options.strict)};
    std::int64_t games = 0;
    std::int64_t decided = 0;
    bool has_warned = false;
    while (const std::optional<TextLine> line = stream.next_line()) {
        NumberRow row = split_number_row(line->text);
        game.text = line->text;
        game.start = {line->number, 1};
        if (!row.is_game() && !line->too_long) {
            if (row.numbers() > 1) {
                options.warn(checks::unused_text, game.text, game.start, 0,
                             "this line is mostly words, so its numbers were not read as moves");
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
        } else if (row.is_cut || row.lists > 1) {
            game.findings.add(checks::syntax, 0,
                              "each line must hold one whole list of moves, and no other list");
        } else {
            drop_padding(row.words);
            const std::optional<Token> label = play_number_row(row, has_labels, game);
            if (const auto unused = label ? label : row.unused;
                unused && !std::exchange(has_warned, true)) {
                options.warn(checks::unused_text, game.text, game.start, unused->offset,
                             in_quotes(unused->text) +
                                 ", and what stands in its place on other lines, was taken for a "
                                 "label and not read; the moves alone decide who won");
            }
        }
        ++games;
        decided += game.record.result && !game.findings.has(checks::after_end) ? 1 : 0;
        visit(game);
    }
    // On another board the same numbers are other cells, and often a legal game.
    if (2 * decided < games) {
        options.warn(checks::inferred_size, "", {}, 0,
                     fmt::format("only {} of {} end in a connection on {}; if they should, check "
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

NumberRows classify_number_rows(std::span<const std::string_view> lines) {
    constexpr std::size_t enough_lines = 200;
    constexpr std::size_t smallest_position = 9;
    int games = 0;
    int positions = 0;
    int others = 0;
    for (const std::string_view line : lines.first(std::min(lines.size(), enough_lines))) {
        NumberRow row = split_number_row(line);
        const auto labels = std::ranges::count_if(row.words, &NumberWord::may_be_label);
        const bool is_long = row.words.size() >= smallest_position;
        const bool is_whole =
            std::ranges::count_if(row.words, &NumberWord::is_cell) + 1 >= row.numbers();
        drop_padding(row.words);
        // No game repeats the cells 0, 1 and 2 that often.
        const bool is_position = is_long && row.is_game() &&
                                 std::ranges::count_if(row.words, &NumberWord::may_be_label) > 4 &&
                                 labels + 2 >= std::ssize(row.words);
        positions += is_position ? 1 : 0;
        const bool is_game = !is_position && row.is_game() &&
                             (is_whole || std::ranges::all_of(row.words, &NumberWord::is_cell));
        games += is_game ? 1 : 0;
        others += !is_position && !is_game && !row.words.empty() ? 1 : 0;
    }
    if (games + positions == 0 || others > games + positions + 3) {
        return NumberRows::none;
    }
    return positions > games ? NumberRows::positions : NumberRows::moves;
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
