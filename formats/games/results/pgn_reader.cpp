// Reads the tags and results of PGN. pgn.cpp recognises and writes the format.

#include <algorithm>
#include <array>
#include <vector>

#include "formats/games/record_fields.hpp"
#include "formats/games/results/pgn.hpp"
#include "formats/text/byte_search.hpp"
#include "formats/text/position.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/date.hpp"

namespace hexarena {
namespace {

bool opens_pgn_game(std::string_view line) {
    const auto tag = line.starts_with('[') ? take_tag_pair(line) : std::nullopt;
    return tag && tag->known;
}

/// The offset after the line break at `end`. It is 0 if there is none, or if the text ends too
/// early to tell CRLF from CR.
std::size_t length_with_break(std::string_view text, std::size_t end) {
    if (end + 2 > text.size() || !is_line_break(text[end])) {
        return 0;
    }
    return end +
           (text[end] == '\n' && text[end + 1] != '\r' ? 1 : line_break_length({&text[end], 2}));
}

class PgnResultReader {
public:
    explicit PgnResultReader(const ResultSink& sink) : sink_(sink) {}

    /// The fast path of `read_line`. It reads lines straight from the stream's buffer, for as long
    /// as they are a usual tag, or plain text without any.
    [[gnu::flatten]] void read_usual_lines(TextStream& stream) {
        const std::string_view text = stream.peek(0).substr(0, TextStream::longest_line);
        const std::int64_t first = stream.position().line;
        std::int64_t number = first;
        std::string_view rest = text;
        std::string_view::iterator game_start{};
        while (!rest.empty() && !in_comment_) {
            if (rest[0] == '[' && has_moves_) {
                game_start = rest.begin();
                rest.remove_prefix(begin_like_last_game(rest, number));
                number += std::ssize(headings_);
            }
            const bool is_tag = rest[0] == '[';
            const std::size_t length =
                is_tag ? read_usual_tag(rest, number) : read_usual_moves(rest);
            if (length == 0) {
                break;
            }
            rest.remove_prefix(length);
            if (is_tag && is_in_heading_ && !seen_[white_tag] && !seen_[black_tag]) {
                headings_.push_back({{game_start, rest.begin()}, seen_});
            } else {
                is_in_heading_ = false;
            }
            ++number;
        }
        forget_headings();
        stream.skip_lines(text.size() - rest.size(), number - first);
    }

    void read_line(const TextLine& source) {
        std::string_view line = trim(source.text);
        // A comment that is never closed must not hide the games after it.
        in_comment_ = in_comment_ && !opens_pgn_game(line);
        while (!in_comment_ && line.starts_with('[')) {
            read_tag(line, source.number);
        }
        if (!line.empty() && !line.starts_with('%')) {
            read_moves(line);
        }
    }

    [[gnu::noinline, gnu::flatten]] void finish_game() {
        if (first_line_ != 0) {
            ++number_;
            // Texts are kept until now, since most repeat those of the game before.
            for (const PgnTag tag : {event_tag, date_tag, result_tag, pair_tag}) {
                if (!seen_[tag]) {
                    text_of(tag).clear();
                }
            }
            check_game();
            if (!field_texts_.empty()) {
                read_fields();
            }
            if (!fault_.code.empty()) {
                fault_.game = number_;
                sink_.reject(fault_);
            } else {
                if (row_.record.date != checked_date_) {
                    check_date();
                }
                sink_.accept(row_);
            }
        }
        first_line_ = 0;
        has_moves_ = false;
        seen_ = {};
        closing_score_.reset();
        fault_.code.clear();
    }

private:
    /// Some of the first lines of a game, and the tags among them.
    struct Heading {
        std::string_view text;
        std::array<bool, pgn_tag_count> seen;
    };

    /// Finishes the game, and passes over the first lines of the next as far as they are the same.
    /// Event, site and date mostly are. Returns the length of those lines.
    std::size_t begin_like_last_game(std::string_view text, std::int64_t line_number) {
        finish_game();
        is_in_heading_ = true;
        for (; !headings_.empty(); headings_.pop_back()) {
            const auto& [lines, seen] = headings_.back();
            if (text.size() > lines.size() && text[lines.size()] == '[' &&
                text.starts_with(lines)) {
                seen_ = seen;
                first_line_ = line_number;
                return lines.size();
            }
        }
        return 0;
    }

    void forget_headings() {
        headings_.clear();
        is_in_heading_ = false;
    }

    void read_tag(std::string_view& line, std::int64_t line_number) {
        const std::optional<PgnTagPair> tag = take_tag_pair(line);
        begin_tag(tag ? tag->known : std::nullopt, line_number);
        if (!tag) {
            fail("bad-tag", in_quotes(line) + " is not a tag such as [White \"ada\"]", line_number);
            line = {};
        } else if (tag->known) {
            tag->copy_value(text_of(*tag->known));
        } else {
            keep_field(*tag);
        }
    }

    /// Keeps the value of a tag if it is one of the `row_fields`.
    [[gnu::noinline]] void keep_field(const PgnTagPair& tag) {
        const auto fields = row_fields();
        const auto field = std::ranges::find_if(fields, [&](const RecordField& candidate) {
            return !tag.name.empty() && equals_ignoring_case(candidate.pgn_tag, tag.name);
        });
        if (field != fields.end()) {
            field_texts_.resize(fields.size());
            tag.copy_value(field_texts_[field - fields.begin()]);
            is_in_heading_ = false;
        }
    }

    [[gnu::noinline]] void read_fields() {
        const std::string fault = read_row_fields(
            [this](std::size_t index) { return std::string_view(field_texts_[index]); },
            row_.record);
        if (!fault.empty()) {
            fail("bad-value", fault);
        }
        for (std::string& text : field_texts_) {
            text.clear();
        }
    }

    /// Reads the first line of `text` if it is `[Name "value"]` in ASCII, without escapes or
    /// further spaces. Returns its length with the line break, or else 0.
    std::size_t read_usual_tag(std::string_view text, std::int64_t line_number) {
        const std::size_t close =
            length_before(text, [](auto c) { return (c < ' ') | (c == '\\') | (c == ']'); });
        const std::size_t space = length_before(text, [](auto c) { return c <= '"'; });
        const std::size_t length = length_with_break(text, close + 1);
        if (length == 0 || space + 2 >= close || std::string_view(&text[space], 2) != " \"" ||
            std::string_view(&text[close - 1], 2) != "\"]") {
            return 0;
        }
        const std::optional<PgnTag> known = known_tag({&text[1], space - 1});
        begin_tag(known, line_number);
        if (known) {
            PgnTagPair{.raw_value = {&text[space + 2], close - space - 3}}.copy_value(
                text_of(*known));
        } else if (to_lower(text[1]) == 'h') {
            keep_field({.raw_value = {&text[space + 2], close - space - 3},
                        .name = {&text[1], space - 1}});
        }
        return length;
    }

    /// The same for a line of moves in ASCII, or an empty one.
    std::size_t read_usual_moves(std::string_view text) {
        if (is_line_break(text[0])) {
            return length_with_break(text, 0);
        }
        const std::size_t end = plain_length(text);
        const std::size_t length =
            text[0] == ' ' || text[0] == '%' ? 0 : length_with_break(text, end);
        if (length > 0) {
            read_moves(text.substr(0, end));
        }
        return length;
    }

    void begin_tag(std::optional<PgnTag> known, std::int64_t line_number) {
        if (has_moves_ || (known && seen_[*known])) {
            finish_game();
            forget_headings();
        }
        first_line_ = first_line_ == 0 ? line_number : first_line_;
        if (known) {
            seen_[*known] = true;
        }
    }

    void read_moves(std::string_view line) {
        const auto is_comment_delimiter = [&](char c) {
            return in_comment_ ? c == '}' : c == '{' || c == ';';
        };
        while (!line.empty()) {
            const std::size_t end = std::ranges::find_if(line, is_comment_delimiter) - line.begin();
            if (const std::string_view moves = trim(line.substr(0, end));
                !in_comment_ && !moves.empty()) {
                has_moves_ = true;
                if (const auto score = parse_game_score(moves.substr(moves.rfind(' ') + 1))) {
                    closing_score_ = score;
                }
            }
            if (end == line.size() || line[end] == ';') {
                return;
            }
            in_comment_ = !in_comment_;
            line.remove_prefix(end + 1);
        }
    }

    void check_game() {
        const std::optional<float> score = parse_game_score(result_);
        row_.set_first_score(seen_[result_tag] ? score : closing_score_);
        if (!seen_[white_tag] || !seen_[black_tag]) {
            fail("missing-tag", seen_[white_tag] ? "it has no Black tag" : "it has no White tag");
        } else if (!score && !result_.empty() && result_ != "*") {
            fail("bad-result",
                 "the result " + in_quotes(result_) + " is not 1-0, 0-1, 1/2-1/2 or *");
        } else if (score && closing_score_ && score != closing_score_) {
            fail("result-mismatch",
                 "the Result tag says " + result_ + ", but the moves end with another result");
        }
    }

    [[gnu::noinline]] void check_date() {
        const std::string& date = row_.record.date;
        if (!date.empty() && date[0] != '?' && !parse_date(date)) {
            sink_.report({Severity::warning,
                          "unclear-date",
                          "the date " + in_quotes(date) + " is ignored; write YYYY.MM.DD",
                          "",
                          {first_line_, 1},
                          number_});
        }
        checked_date_ = date;
    }

    [[gnu::cold, gnu::noinline]] void fail(const char* code, std::string message,
                                           std::int64_t line_number = 0) {
        if (fault_.code.empty()) {
            fault_ = {.code = code,
                      .message = std::move(message),
                      .position = {line_number == 0 ? first_line_ : line_number, 1}};
        }
    }

    std::string& text_of(PgnTag tag) { return *texts_[tag]; }

    const ResultSink& sink_;
    std::int64_t number_ = 0;
    bool in_comment_ = false;

    /// The game's first line, its first two lines and so on, up to the players. These are views of
    /// the stream's buffer, so they last only while `read_usual_lines` runs.
    std::vector<Heading> headings_;
    bool is_in_heading_ = false; ///< All lines of the game so far are in `headings_`.

    ResultRow row_;
    std::string result_;
    const std::array<std::string*, pgn_tag_count> texts_{&row_.record.event,
                                                         &row_.record.date,
                                                         &row_.record.players[Seat::first],
                                                         &row_.record.players[Seat::second],
                                                         &result_,
                                                         &row_.record.pair};
    std::vector<std::string> field_texts_; ///< Empty until one of the `row_fields` occurs.
    std::string checked_date_;
    std::int64_t first_line_ = 0; ///< 0 between games.
    bool has_moves_ = false;
    std::array<bool, pgn_tag_count> seen_{};
    std::optional<float> closing_score_;
    Diagnostic fault_; ///< The game's first error; its code is empty if there is none.
};

} // namespace

void read_pgn_results(TextStream& text, const ResultSink& sink) {
    PgnResultReader reader(sink);
    while (const std::optional<TextLine> line = text.next_line()) {
        reader.read_line(*line);
        reader.read_usual_lines(text);
    }
    reader.finish_game();
}

} // namespace hexarena
