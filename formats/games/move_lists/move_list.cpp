#include "formats/games/move_lists/move_list.hpp"

#include <algorithm>

#include "formats/games/move_lists/board_url.hpp"
#include "lib/core/ascii.hpp"
#include "lib/core/error.hpp"
#include "lib/record/checks.hpp"
#include "lib/record/replay.hpp"

namespace hexarena {
namespace {

/// The length of the separator at the start of `text`, or 0. Word processors add the wide ones.
std::size_t separator_length(std::string_view text) {
    if (is_letter(text.front()) || is_digit(text.front())) {
        return 0;
    }
    if (is_space(text.front()) ||
        std::string_view(",;.:()[]\"'|!?").find(text.front()) != text.npos) {
        return 1;
    }
    for (const std::string_view wide : {"\u00a0", "\u202f", "\u2026", "\u3000", "\uff0c"}) {
        if (text.starts_with(wide)) {
            return wide.size();
        }
    }
    return 0;
}

std::vector<Token> list_words(std::string_view text) {
    std::vector<Token> words;
    words.reserve(text.size() / 3);
    for (std::size_t at = 0; at < text.size();) {
        if (text[at] == '#') {
            at += line_length(text.substr(at));
        } else if (const std::size_t length = separator_length(text.substr(at)); length > 0) {
            at += length;
        } else {
            const std::size_t begin = at;
            while (at < text.size() && text[at] != '#' && separator_length(text.substr(at)) == 0) {
                ++at;
            }
            words.push_back({text.substr(begin, at - begin), begin});
        }
    }
    return words;
}

bool is_numbering(std::string_view word) {
    return std::ranges::all_of(word, is_digit) || word == "-" || word == "*";
}

bool is_board_word(std::string_view word) {
    const std::size_t mark = word.find_first_of("xX");
    return mark != word.npos && parse_number<unsigned>(word.substr(0, mark)) &&
           parse_number<unsigned>(word.substr(mark + 1));
}

bool is_list_command(std::string_view word) {
    const std::string lower = to_lower(word);
    return lower == "swap-pieces" || lower == "swap-sides" || lower == "resign" ||
           lower == "resigns";
}

bool continues_game(std::string_view line, int moves_so_far) {
    const std::vector<Token> words = list_words(trim(line).substr(0, 8));
    const int number = words.empty() ? 0 : parse_number<int>(words.front().text).value_or(0);
    // Numbers count moves, or pairs of moves as in chess.
    return number > 1 && (number == moves_so_far + 1 || 2 * number - 2 == moves_so_far);
}

int count_moves(std::string_view line) {
    return static_cast<int>(std::ranges::count_if(list_words(line), [](const Token& word) {
        return !is_numbering(word.text) && !is_board_word(word.text);
    }));
}

void play_list(std::span<const Token> words, GameRecord& record, Findings& findings) {
    Replay replay(record, findings);
    SwapForm form = SwapForm::pieces;
    for (const Token& token : words) {
        const std::string word = to_lower(token.text);
        if (auto move = parse_move(word)) {
            move->cell = translated(move->cell, form);
            replay.play(replay.turn(), *move, token);
        } else if (!is_list_command(word)) {
            replay.reject(token);
        } else if (word.starts_with("resign")) {
            replay.concede(replay.turn(), Reason::resignation, token);
        } else if (replay.play(replay.turn(), Move::swap(), token) && word == "swap-sides") {
            form = SwapForm::sides;
        }
    }
    replay.conclude({});
}

void read_move_list(std::string_view text, GameRecord& record, Findings& findings) {
    std::vector<Token> words = list_words(text);
    std::erase_if(words, [](const Token& word) { return is_numbering(word.text); });
    const bool has_board = !words.empty() && is_board_word(words.front().text);
    const auto size = has_board ? parse_board_size(words.front().text) : record.rules.size;
    if (!size) {
        findings.add(checks::bad_size, words.front().offset, "a board has 1 to 63 cells a side");
        return;
    }
    record.rules.size = *size;
    play_list(std::span(words).subspan(has_board ? 1 : 0), record, findings);
}

class LineGames {
public:
    LineGames(const ReadOptions& options, const ParsedGameVisitor& visit)
        : options_(options), visit_(visit), game_{.findings = Findings(options.strict)} {}

    void add(const TextLine& line) {
        if (!list_.empty() && !line.too_long && list_.size() < TextStream::longest_line &&
            (continues_game(line.text, list_moves_) || continues_column(line)) &&
            is_move_line(line.text)) {
            list_.append(line.number - last_line_, '\n').append(line.text);
            list_moves_ += count_moves(line.text);
            last_line_ = line.number;
        } else if (line.too_long) {
            flush();
            begin(line.text, line.number);
            game_.findings.add(checks::too_large, 0, "the line is longer than 1 MiB");
            visit_(game_);
        } else if (find_board_url(line.text)) {
            flush();
            add_urls(line);
        } else if (is_move_line(line.text)) {
            flush();
            list_ = line.text;
            list_moves_ = count_moves(line.text);
            first_line_ = last_line_ = line.number;
        }
    }

    void flush() {
        if (!list_.empty()) {
            begin(list_, first_line_);
            read_move_list(list_, game_.record, game_.findings);
            visit_(game_);
            list_.clear();
        }
    }

private:
    /// Lines of one move each are openings, unless a swap on its own line shows them to be a game.
    bool continues_column(const TextLine& line) const {
        const bool is_column =
            line.number == last_line_ + 1 && list_moves_ == line.number - first_line_;
        return is_column && count_moves(line.text) == 1 && is_letter(trim(line.text).front()) &&
               (list_moves_ > 1 || to_lower(trim(line.text)).starts_with("swap"));
    }

    void add_urls(const TextLine& line) {
        for (auto url = find_board_url(line.text); url;
             url = find_board_url(line.text, url->offset + url->text.size())) {
            begin(line.text, line.number);
            read_board_url(*url, game_.record, game_.findings);
            visit_(game_);
        }
    }

    void begin(std::string_view text, std::int64_t line) {
        game_.reset_record();
        game_.record.rules.size = options_.default_size;
        game_.findings.clear();
        game_.text = text;
        game_.start = {line, 1};
    }

    const ReadOptions& options_;
    const ParsedGameVisitor& visit_;
    ParsedGame game_;
    std::string list_; ///< The lines of a game that may yet go on.
    int list_moves_ = 0;
    std::int64_t first_line_ = 0;
    std::int64_t last_line_ = 0;
};

Likeness likeness_to_lines(const TextSample& sample) {
    constexpr int enough = 200;
    int move_lines = 0;
    int other_lines = 0;
    bool has_url = false;
    for (const std::string_view line : sample.lines) {
        has_url = has_url || find_board_url(line);
        if (!is_move_line(line)) {
            other_lines += line.empty() || line.starts_with('#') ? 0 : 1;
        } else if (++move_lines == enough) {
            break;
        }
    }
    // A title or a signature may stand around a list, but prose that mentions a cell is no list.
    const bool is_list = move_lines > 0 && other_lines <= 2 * move_lines + 3;
    const bool is_json = sample.has_json && move_lines < enough;
    return (has_url || is_list) && !is_json ? Likeness::by_words : Likeness::none;
}

} // namespace

bool is_move_line(std::string_view line) {
    int moves = 0;
    int others = 0;
    bool begins_with_move = false;
    for (const Token& word : list_words(line)) {
        if (parse_move(word.text) || is_list_command(word.text) || is_board_word(word.text)) {
            begins_with_move = begins_with_move || (others == 0 && !is_board_word(word.text));
            ++moves;
        } else if (!is_numbering(word.text)) {
            ++others;
        }
    }
    return moves > others || (begins_with_move && moves == others);
}

void read_game_lines(TextStream& stream, const ReadOptions& options,
                     const ParsedGameVisitor& visit) {
    LineGames games(options, visit);
    while (const auto line = stream.next_line()) {
        games.add(*line);
    }
    games.flush();
}

std::string to_move_list(const GameRecord& record) {
    if (record.setup) {
        throw Error("a move list cannot hold a set-up position");
    }
    const bool names_board = record.rules.size != BoardSize{} || record.moves.empty();
    return std::string(
        trim((names_board ? to_string(record.rules.size) + ' ' : "") + to_string(record.moves)));
}

bool is_from_line(const ParsedGame& game) {
    return game.tree == nullptr && !game.text.starts_with('{');
}

constinit const GameFormat move_list_format{
    .name = "moves",
    .title = "a move list",
    .recognise = likeness_to_lines,
    .read_games = read_game_lines,
    .write = [](const ParsedGame& game,
                const WriteOptions&) { return to_move_list(game.record) + '\n'; },
    .is_source_of = is_from_line,
    .parts = record_part::moves,
};

} // namespace hexarena
