// The log of Manchester's course COMP34111. Red opens and joins top and bottom, x is the row, and
// the last field is the mover's total time in nanoseconds.
//
//     1,ada,RED(x=0, y=2),1000
//     2,bo,REDSWAP(),2000
//     3,ada,BLUE(x=1, y=0),3000
//     bo,2000
//     ada,3000
//     winner,ada,TIMEOUT

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "formats/games/registry.hpp"
#include "formats/games/unsized_games.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"
#include "lib/game/record/replay.hpp"

namespace hexarena {
namespace {

/// A spreadsheet may have saved the log with another separator, with quotes or with empty fields.
constexpr std::string_view log_separators = ",;\t";

std::string_view bare_field(std::string_view text) {
    constexpr std::string_view padding = ",;\t\" ";
    text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
    return text.substr(0, text.find_last_not_of(padding) + 1);
}

/// A line split at its first and last separators. Only a name may hold a separator itself.
struct LogFields {
    std::string_view first;
    std::string_view middle;
    std::string_view last;

    explicit LogFields(std::string_view line) {
        line = bare_field(line);
        const std::size_t begin = line.find_first_of(log_separators);
        const std::size_t end = line.find_last_of(log_separators);
        first = bare_field(line.substr(0, begin));
        if (begin != line.npos) {
            middle = bare_field(line.substr(begin, end - begin));
            last = bare_field(line.substr(end));
        }
    }
};

struct LoggedMove {
    int turn = 0;
    std::string player;
    Colour colour = Colour::black;
    std::optional<Move> move; ///< Nothing for a damaged line.
    std::optional<double> nanoseconds;
    std::size_t offset = 0; ///< Of the move in the game's text.
    std::size_t length = 0;
};

/// Parses `(x=0, y=2)` or `swap()`, in lower case.
std::optional<Move> parse_logged_cell(std::string text) {
    std::erase_if(text, [](char c) {
        return c == ' ' || c == '"' || log_separators.find(c) != log_separators.npos;
    });
    const std::size_t y = text.find("y=");
    if (text == "swap()" || text == "(x=-1y=-1)") {
        return Move::swap();
    }
    if (!text.starts_with("(x=") || !text.ends_with(')') || y == text.npos) {
        return std::nullopt;
    }
    const auto row = parse_number<short>(text.substr(3, y - 3));
    const auto column = parse_number<short>(text.substr(y + 2, text.size() - y - 3));
    return row && column ? std::optional(Move::stone({*column, *row})) : std::nullopt;
}

/// Returns nothing unless the line has a turn's number, a name and a colour with a bracket.
std::optional<LoggedMove> parse_logged_move(std::string_view line) {
    const std::optional<int> turn = parse_number<int>(LogFields(line).first);
    const std::size_t open = turn ? line.rfind('(') : line.npos;
    const std::size_t name = line.find_first_of(log_separators, line.find_first_of("0123456789"));
    const std::size_t start = open == line.npos ? open : line.find_last_of(log_separators, open);
    if (start == line.npos || name == line.npos || start < name) {
        return std::nullopt;
    }
    const std::size_t end = std::min(line.find(')', open), line.size() - 1) + 1;
    const std::string_view written = bare_field(line.substr(start, end - start));
    const std::string word = to_lower(written);
    const bool is_red = word.starts_with("red");
    if (!is_red && !word.starts_with("blue")) {
        return std::nullopt;
    }
    return LoggedMove{*turn,
                      std::string(bare_field(line.substr(name, start - name))),
                      is_red ? Colour::black : Colour::white,
                      parse_logged_cell(word.substr(is_red ? 3 : 4)),
                      parse_number<double>(bare_field(line.substr(end))),
                      static_cast<std::size_t>(written.data() - line.data()),
                      written.size()};
}

/// The reason in a line such as `winner,ada,WIN`, or nothing for any other line.
std::optional<Reason> logged_reason(const LogFields& fields) {
    if (!equals_ignoring_case(fields.first, "winner")) {
        return std::nullopt;
    }
    for (const auto& [word, reason] : {std::pair{"win", Reason::connection},
                                       {"timeout", Reason::time},
                                       {"bad_move", Reason::illegal_move},
                                       {"failed_load", Reason::crash}}) {
        if (equals_ignoring_case(fields.last, word)) {
            return reason;
        }
    }
    return std::nullopt;
}

/// The lines of one game.
struct LoggedGame {
    std::string text; ///< With empty lines in place of any others between them.
    std::int64_t first_line = 0;
    std::int64_t last_line = 0;
    std::vector<LoggedMove> moves;
    /// The names in the last two lines of total times, of which Red's comes first.
    PerSeat<std::string> timed;
    std::string winner;
    std::optional<Reason> reason;
    std::size_t result_offset = 0;

    bool is_too_large() const { return text.size() > TextStream::longest_line; }

    /// Returns the offset of the line in `text`.
    std::size_t append(const TextLine& line) {
        const std::int64_t breaks = first_line == 0 ? 0 : line.number - last_line;
        first_line = first_line == 0 ? line.number : first_line;
        last_line = line.number;
        if (is_too_large()) {
            return 0;
        }
        text.append(std::min(static_cast<std::size_t>(breaks), TextStream::longest_line), '\n');
        return text.append(line.text).size() - line.text.size();
    }
};

class LogReplay {
public:
    LogReplay(const LoggedGame& log, ParsedGame& game)
        : log_(log), game_(game), replay_(game.record, game.findings) {}

    void run() {
        const std::vector<LoggedMove>& moves = log_.moves;
        PerSeat<std::string>& players = game_.record.players;
        players[Seat::first] = !moves.empty() ? moves[0].player : log_.timed[Seat::first];
        players[Seat::second] = moves.size() > 1 ? moves[1].player : log_.timed[Seat::second];
        for (std::size_t index = 0; index < moves.size(); ++index) {
            if (!play(index)) {
                return;
            }
        }
        replay_.conclude(claim());
        add_times();
    }

private:
    /// Returns false if the log is out of step, so that nothing later can be judged.
    bool play(std::size_t index) {
        const LoggedMove& logged = log_.moves[index];
        const Token token{game_.text.substr(logged.offset, logged.length), logged.offset};
        const Colour colour = replay_.turn();
        const bool is_swap = logged.move && logged.move->is_swap();
        if (std::cmp_not_equal(logged.turn, index + 1)) {
            game_.findings.add(checks::missing_moves, token.offset,
                               fmt::format("turn {} does not fit after {}", logged.turn,
                                           counted(std::int64_t(index), "move")));
            return false;
        }
        if (!logged.move) {
            replay_.reject(token, "is not a move such as RED(x=0, y=2) or REDSWAP()");
        } else if (logged.player != game_.record.players[seat_of(colour)] ||
                   (!is_swap && translated(logged.colour, form_) != colour)) {
            replay_.reject(token, "is not by the player and colour whose turn it is");
            return false;
        } else if (is_swap) {
            replay_.play(colour, Move::swap(), token);
            form_ = SwapForm::sides;
        } else {
            replay_.place(colour, translated(logged.move->cell, form_), token);
        }
        return true;
    }

    Claim claim() {
        if (!log_.reason) {
            return {};
        }
        const Token token{log_.winner, log_.result_offset};
        const PerSeat<std::string>& players = game_.record.players;
        // The game stops at the winning move, or before the loser's. That tells namesakes apart.
        Seat winner = seat_of(other(replay_.turn()));
        winner = players[winner] == log_.winner ? winner : other(winner);
        if (players[winner].empty() && log_.moves.size() < 2) {
            game_.record.players[winner] = log_.winner;
        }
        if (players[winner] != log_.winner) {
            game_.findings.add(checks::bad_value, token.offset,
                               "the winner " + in_quotes(log_.winner) + " is neither player");
            return {};
        }
        return {.result = Result{winner, *log_.reason}, .token = token};
    }

    void add_times() {
        std::vector<float> seconds;
        for (std::size_t index = 0; index < game_.record.moves.size() && index < log_.moves.size();
             ++index) {
            const double total = log_.moves[index].nanoseconds.value_or(-1);
            const double spent = total - (index < 2 ? 0 : *log_.moves[index - 2].nanoseconds);
            if (!(spent >= 0 && spent < 1e18)) {
                return;
            }
            seconds.push_back(static_cast<float>(spent / 1e9));
        }
        if (seconds.size() == game_.record.moves.size()) {
            game_.record.seconds = std::move(seconds);
        }
    }

    const LoggedGame& log_;
    ParsedGame& game_;
    Replay replay_;
    SwapForm form_ = SwapForm::pieces;
};

void visit_logged_game(const LoggedGame& log, const ReadOptions& options,
                       const ParsedGameVisitor& visit) {
    if (log.first_line == 0) {
        return;
    }
    ParsedGame game{.record = {.rules = {.size = options.default_size}},
                    .findings = Findings(options.strict),
                    .text = log.text,
                    .start = {log.first_line, 1}};
    if (log.is_too_large()) {
        game.findings.add(checks::too_large, 0, "the game is longer than 1 MiB");
    } else {
        LogReplay(log, game).run();
    }
    // The first moves of a game that stopped early must not suggest a smaller board.
    game.is_unsized = log.reason == Reason::connection || game.findings.has(checks::off_board);
    visit(game);
}

void read_logged_games(TextStream& stream, const ReadOptions& options,
                       const ParsedGameVisitor& visit) {
    LoggedGame log;
    while (const std::optional<TextLine> line = stream.next_line()) {
        const LogFields fields(line->text);
        if (std::optional<LoggedMove> move = parse_logged_move(line->text)) {
            if (move->turn == 1) {
                visit_logged_game(std::exchange(log, {}), options, visit);
            }
            move->offset += log.append(*line);
            if (!log.is_too_large()) {
                log.moves.push_back(std::move(*move));
            }
        } else if ((log.reason = logged_reason(fields))) {
            log.winner = fields.middle;
            log.result_offset = log.append(*line);
            visit_logged_game(std::exchange(log, {}), options, visit);
        } else if (equals_ignoring_case(fields.first, "winner") && !fields.middle.empty()) {
            options.warn(checks::unused_text, line->text, {line->number, 1}, 0,
                         "this result was not read, since it does not end in WIN, TIMEOUT, "
                         "BAD_MOVE or FAILED_LOAD");
        } else if (parse_number<double>(fields.last)) {
            const std::string_view text = bare_field(line->text);
            log.timed = {
                {log.timed[Seat::second],
                 std::string(bare_field(text.substr(0, text.find_last_of(log_separators))))}};
        } else {
            report_stray_games(line->text, {line->number, 1}, options);
        }
    }
    visit_logged_game(log, options, visit);
}

/// A game without moves has only the two total times and the result.
Likeness likeness_to_course_log(const TextSample& sample) {
    bool follows_time = false;
    for (const std::string_view line : sample.lines) {
        const LogFields fields(line);
        if (const std::optional<LoggedMove> move = parse_logged_move(line);
            move ? move->move.has_value() : follows_time && logged_reason(fields)) {
            return Likeness::by_syntax;
        }
        follows_time = line.empty() ? follows_time : parse_number<double>(fields.last).has_value();
    }
    return Likeness::none;
}

} // namespace

constinit const GameFormat course_log_format{
    .name = "course-log",
    .title = "a log of the course COMP34111",
    .recognise = likeness_to_course_log,
    .read_games =
        [](TextStream& stream, const ReadOptions& options, const ParsedGameVisitor& visit) {
            read_on_inferred_board(read_logged_games, stream, options, visit);
        },
};

} // namespace hexarena
