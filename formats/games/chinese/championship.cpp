#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "formats/games/registry.hpp"
#include "formats/text/unicode.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"
#include "lib/game/record/date.hpp"
#include "lib/game/record/replay.hpp"

namespace hexarena {
namespace {

constexpr std::string_view opener_wins = "先手胜";
constexpr std::string_view other_wins = "后手胜";
constexpr std::string_view unfinished = "未完成";

/// The offset of the next `{[`, which may have white space in it, or `npos`.
std::size_t find_championship_record(std::string_view text, std::size_t from = 0) {
    std::size_t at = text.find('{', from);
    while (at != text.npos && !trim(text.substr(at + 1, 16)).starts_with('[')) {
        at = text.find('{', at + 1);
    }
    return at;
}

struct ChampionshipMove {
    Token token;
    Colour colour = Colour::black;
    std::optional<Cell> cell; ///< With its row as written.
};

/// Parses `R(D,5)`, with any `MARK[1]` after it.
ChampionshipMove parse_championship_move(Token token) {
    std::string text = to_lower(token.text);
    std::erase_if(text, is_space);
    const std::size_t close = text.find(')');
    ChampionshipMove move{token, text.starts_with('r') ? Colour::black : Colour::white};
    if (close == text.npos || close < 5 || !(text.starts_with("r(") || text.starts_with("b(")) ||
        text[3] != ',') {
        return move;
    }
    const std::string_view mark = std::string_view(text).substr(close + 1);
    if (mark.empty() || (mark.starts_with("mark[") && mark.find(']') == mark.size() - 1)) {
        move.cell = parse_cell(text[2] + text.substr(4, close - 4));
    }
    return move;
}

class ChampionshipReader {
public:
    explicit ChampionshipReader(ParsedGame& game) : game_(game), text_(game.text) {}

    void read(std::optional<FirstRow> first_row) {
        if (!text_.ends_with('}')) {
            game_.findings.add(checks::truncated, 0, "the record has no closing \"}\"");
        } else if (read_header()) {
            read_moves();
            game_.record.rules.swap = false;
            play(first_row ? *first_row : infer_first_row(), game_.record, game_.findings);
        }
    }

private:
    bool read_header() {
        std::vector<Token> fields;
        for (std::size_t open = 0; (open = text_.find_first_not_of(" \t\r\n", at_)) != text_.npos &&
                                   text_[open] == '[' && text_.find(']', open) != text_.npos;) {
            at_ = text_.find(']', open) + 1;
            fields.push_back({trim(text_.substr(open + 1, at_ - open - 2)), open + 1});
        }
        if (fields.size() == 1 && fields[0].text.find("手胜") != text_.npos) {
            read_result(fields[0]); // One program leaves out the other fields.
        } else if (!fields.empty() && !equals_ignoring_case(fields[0].text, "hex")) {
            game_.other_game = "the game that its first field calls " + in_quotes(fields[0].text);
        } else if (fields.size() != 6) {
            game_.findings.add(checks::syntax, 0,
                               "the record must begin with six fields: HEX, the opener, the other "
                               "player, the result, the time and place, and the event");
        } else {
            read_names(fields[1].text, fields[2].text);
            read_result(fields[3]);
            read_date(fields[4]);
            game_.record.event = fields[5].text;
        }
        return game_.other_game.empty() && game_.findings.first_error().empty();
    }

    /// The colours follow the names, as R and B, with or without a space.
    void read_names(std::string_view red, std::string_view blue) {
        const auto ends_in = [](std::string_view name, char letter) {
            return name.size() > 1 && to_lower(name.back()) == letter &&
                   (is_capital(name.back()) || name[name.size() - 2] == ' ');
        };
        const std::size_t colour = ends_in(red, 'r') && ends_in(blue, 'b') ? 1 : 0;
        game_.record.players = {{std::string(trim(red.substr(0, red.size() - colour))),
                                 std::string(trim(blue.substr(0, blue.size() - colour)))}};
    }

    void read_result(Token field) {
        claim_.token = field;
        if (field.text.ends_with(opener_wins) || field.text.ends_with(other_wins)) {
            claim_.result = {field.text.ends_with(opener_wins) ? Seat::first : Seat::second};
        } else if (!field.text.empty() && field.text != unfinished) {
            game_.findings.add(checks::bad_result, field.offset,
                               fmt::format("{} is not {} or {}, and was ignored",
                                           in_quotes(field.text), opener_wins, other_wins));
        }
    }

    void read_date(Token field) {
        game_.record.date = first_date(field.text).value_or("");
        if (game_.record.date.empty() && !field.text.empty() && is_digit(field.text.front())) {
            game_.findings.add(checks::bad_date, field.offset,
                               in_quotes(field.text) + " does not begin with a date as YYYY.MM.DD");
        }
    }

    void read_moves() {
        const std::string_view body = text_.substr(at_, text_.size() - at_ - 1);
        lacks_first_semicolon_ = !trim(body).starts_with(';');
        for (const std::string_view part : split(body, ';')) {
            if (const std::string_view move = trim(part); !move.empty()) {
                moves_.push_back(parse_championship_move(
                    {move, static_cast<std::size_t>(move.data() - text_.data())}));
                game_.has_annotations = game_.has_annotations || move.ends_with(']');
            }
        }
    }

    void play(FirstRow first_row, GameRecord& record, Findings& findings) const {
        Replay replay(record, findings);
        for (const auto& [token, colour, cell] : moves_) {
            if (!cell) {
                replay.reject(token);
            } else if (colour != replay.turn() && !replay.is_decided()) {
                // The result names the opener, so nothing could be trusted after this.
                findings.add(checks::bad_move, token.offset,
                             in_quotes(token.text) +
                                 " is out of turn; R opens, and turns alternate",
                             replay.move_count() + 1);
                return;
            } else {
                const int row =
                    first_row == FirstRow::top ? cell->y : record.rules.size.rows - 1 - cell->y;
                replay.place(colour, {cell->x, row}, token);
            }
        }
        replay.conclude(claim_);
    }

    bool ends_in_connection(FirstRow first_row) const {
        GameRecord record;
        Findings findings;
        play(first_row, record, findings);
        return findings.empty() && record.result && record.result->reason == Reason::connection;
    }

    /// The program that counts rows from the top also puts a line break for the first semicolon.
    FirstRow infer_first_row() {
        const bool bottom_connects = ends_in_connection(FirstRow::bottom);
        const bool is_shown = bottom_connects != ends_in_connection(FirstRow::top);
        if (is_shown ? bottom_connects : !lacks_first_semicolon_ || moves_.empty()) {
            return FirstRow::bottom;
        }
        game_.findings.add(checks::inferred_rows, moves_.front().token.offset,
                           fmt::format("rows were counted from the top, since {}; --read-rows "
                                       "bottom or --read-rows top says where row 1 is",
                                       is_shown ? "only then does the game end in a connection"
                                                : "the program that leaves out the first \";\" "
                                                  "counts so"));
        return FirstRow::top;
    }

    ParsedGame& game_;
    std::string_view text_;
    std::size_t at_ = 1;
    Claim claim_;
    std::vector<ChampionshipMove> moves_;
    bool lacks_first_semicolon_ = false;
};

void read_championship_games(TextStream& stream, const ReadOptions& options,
                             const ParsedGameVisitor& visit) {
    constexpr std::size_t longest = TextStream::longest_line;
    stream.set_legacy_charset("GB2312");
    for (std::string_view window; !(window = stream.peek(longest + 1)).empty();) {
        // A part reaches to the next record. One of another kind is only reported.
        const std::size_t length = std::min(find_championship_record(window, 1), window.size());
        const std::string part(stream.peek_text(length));
        const bool is_record = find_championship_record(part) == 0;
        const std::size_t end = is_record ? std::min(part.find('}'), part.size() - 1) + 1 : 0;
        if (is_record) {
            ParsedGame game{.findings = Findings(options.strict),
                            .text = std::string_view(part).substr(0, end),
                            .start = stream.position()};
            if (end > longest) {
                game.findings.add(checks::too_large, 0, "the game is longer than 1 MiB");
            } else {
                ChampionshipReader(game).read(options.first_row);
            }
            visit(game);
        }
        const std::string_view rest = std::string_view(part).substr(end);
        const TextPosition start = advanced(stream.position(), part.substr(0, end));
        if (const std::size_t move = rest.find(");"); move != rest.npos) {
            ParsedGame stray{.text = rest, .start = start};
            stray.findings.add(checks::syntax, move,
                               R"(these moves are outside any record; is a "{" missing?)");
            visit(stray);
        } else {
            report_stray_games(rest, start, options);
        }
        stream.skip(length);
    }
}

Likeness likeness_to_championship(const TextSample& sample) {
    const std::size_t at = find_championship_record(sample.head);
    if (at == sample.head.npos || (sample.has_sgf && at > sample.head.find('('))) {
        return Likeness::none;
    }
    std::string start = to_lower(sample.head.substr(at, 48));
    std::erase_if(start, is_space);
    const bool has_result_alone =
        start.find("];r(") != start.npos && start.find("][") == start.npos;
    return start.starts_with("{[hex][") || has_result_alone ? Likeness::certain : Likeness::none;
}

} // namespace

/// The records of the Chinese computer games championship, which can only be read:
/// `{[HEX][ada R][bo B][RESULT][2024.05.04 09:30 PLACE][EVENT];R(D,5)MARK[1];B(F,8)}`.
/// They are on 11x11 without swap, and their rows count from the bottom.
constinit const GameFormat chinese_championship_format{
    .name = "chinese-championship",
    .title = "a record of the Chinese championship",
    .recognise = likeness_to_championship,
    .read_games = read_championship_games,
};

} // namespace hexarena
