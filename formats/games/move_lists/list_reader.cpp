// Joins lines of free text into games. list_line.hpp has the grammar of one line.

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "formats/games/move_lists/board_url.hpp"
#include "formats/games/move_lists/list_headings.hpp"
#include "formats/games/move_lists/list_layout.hpp"
#include "formats/games/move_lists/move_list.hpp"
#include "formats/games/unsized_games.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

class ListReader {
public:
    ListReader(const ReadOptions& options, const ParsedGameVisitor& visit)
        : options_(options), visit_(visit), headings_(options) {}

    /// `next` is the next line that is not empty, or null.
    void read(ListLine line, const ListLine* next) {
        next_ = next;
        const bool follows_comment =
            std::exchange(is_in_comment_, line.kind == ListLine::Kind::comment);
        line.follows_gap = line.follows_gap || context_.follows_text;
        if (line.text.size() > TextStream::longest_line || has_board_url(line.text)) {
            finish_game();
            read_lone_line(line);
        } else if (line.kind == ListLine::Kind::comment) {
            read_comment(line, follows_comment);
        } else if (const std::vector<ListedTag> tags = tags_in(line.text); !tags.empty()) {
            finish_game();
            for (const ListedTag& tag : tags) {
                headings_.take_tag(line, tag);
            }
        } else if (line.kind == ListLine::Kind::size) {
            read_size(line);
        } else if (line.kind == ListLine::Kind::result ? !read_result(line)
                                                       : !line.has_moves() || !read_moves(line)) {
            read_text(line);
        }
    }

    void finish() {
        finish_game();
        read_unused_size();
        headings_.finish();
    }

private:
    void read_lone_line(const ListLine& line) {
        if (line.text.size() > TextStream::longest_line) {
            ParsedGame game{.text = line.text, .start = {line.number, 1}};
            game.findings.add(checks::too_large, 0, "the line is longer than 1 MiB");
            visit_(game);
        } else {
            read_board_urls({line.text, line.number}, options_, visit_);
        }
    }

    void read_comment(const ListLine& line, bool follows_comment) {
        headings_.take_comment(line);
        const bool is_end_mark = trim(line.text) == "#" &&
                                 (next_ == nullptr || next_->kind != ListLine::Kind::comment) &&
                                 !follows_comment;
        if (is_end_mark) {
            close_rows(true);
        }
    }

    void read_size(const ListLine& line) {
        const bool is_amid_games =
            (game_ || !rows_.empty()) && !headings_.names_board() && !line.follows_gap;
        finish_game();
        read_unused_size();
        if (headings_.is_heading(line, next_, is_amid_games)) {
            headings_.take_size(line);
            unused_size_ = line;
        } else {
            begin_game(line);
        }
    }

    void read_unused_size() {
        if (const std::optional<ListLine> line = std::exchange(unused_size_, {})) {
            begin_game(*line);
            emit_game();
        }
    }

    /// A result belongs to the game above it, unless this file puts results first.
    bool read_result(const ListLine& line) {
        close_rows(!context_.follows_text);
        if (!game_ || has_result_above_) {
            finish_game();
            headings_.finish();
            headings_.take_result(line);
            return true;
        }
        if (context_.follows_text || game_->result) {
            return false;
        }
        game_->append(line);
        return true;
    }

    void read_text(ListLine& line) {
        line.reduce_to_text();
        if (line.size) {
            close_rows(false);
            headings_.take_size(line);
        }
        const std::string lower = to_lower(line.text);
        was_restarted_ = was_restarted_ || lower.find("restarted") != lower.npos;
        context_.has_closing_note = context_.has_closing_note || is_closing_note(lower);
        context_.follows_text = true;
        report_unused(line, options_);
    }

    /// Returns false if the line turns out to be a note.
    bool read_moves(ListLine& line) {
        const ListedMove& first = line.moves.front();
        const bool is_plain = !line.size && !first.number && first.colour == ListedColour::none;
        const bool is_sure = line.kind == ListLine::Kind::moves;
        if (first.kind == ListedMove::Kind::mistake && !first.number && game_ &&
            game_->is_numbered()) {
            return false;
        }
        if (first.ends_game() && !line.size && !first.number) {
            close_rows(is_sure);
            return is_sure && game_ && !game_->has_ended() && continue_game(line);
        }
        if (is_plain) {
            const bool is_row = !rows_.empty() && rows_.back().moves.size() == 2 &&
                                line.moves.size() == 2 && !context_.follows_text &&
                                line.moves[1].kind == ListedMove::Kind::stone;
            return (is_sure || is_row) && add_row(line);
        }
        close_rows(false);
        if (first.number && !line.size) {
            return read_numbered(line);
        }
        if (!line.size && continues_colours(line)) {
            return continue_game(line);
        }
        if (is_sure && first.is_sentence && game_ && !game_->has_ended() && !is_decided()) {
            options_.warn(checks::inferred_games, line.text, {line.number, 1}, 0,
                          "a new game was taken to begin here, though the one above has not ended");
        }
        return is_sure && begin_game(line);
    }

    bool read_numbered(const ListLine& line) {
        switch (role_of_numbered_line(line, next_, game_ ? &*game_ : nullptr, context_)) {
        case NumberedRole::continuation:
            return continue_game(line);
        case NumberedRole::variation:
            return skip_variation(line);
        case NumberedRole::new_game:
            return begin_numbered_game(line);
        default:
            return false;
        }
    }

    bool begin_numbered_game(const ListLine& line) {
        const MoveNumber& number = *line.first_number();
        if (was_restarted_ && game_ && game_->is_numbered() && !game_->has_ended() &&
            !context_.has_closing_note && !is_decided()) {
            options_.warn(
                checks::unused_text, game_->text, {game_->first_line, 1}, 0,
                "these moves were left out, since a note says that the game was restarted");
            game_.reset();
        }
        const bool is_next_game = number.value == 1 || number.value - 1 == context_.game_number;
        begin_game(line);
        context_.game_number = number.value;
        if (!is_next_game) {
            options_.warn(checks::wrong_number, line.text, {line.number, 1}, number.span.offset,
                          fmt::format("the number {} was ignored, and a game begins here; a board "
                                      "is written as 13x13",
                                      number.span.in(line.text)));
        }
        return true;
    }

    bool skip_variation(const ListLine& line) {
        const int number = line.first_number()->value;
        if (number - 1 != context_.variation_number) {
            options_.warn(checks::unused_text, line.text, {line.number, 1},
                          line.first_number()->span.offset,
                          "these moves, and those numbered on from them, do not continue the game; "
                          "they were taken for a variation and left out");
        }
        for (const ListedMove& move : line.moves) {
            context_.variation_number =
                move.number ? move.number->value : context_.variation_number;
        }
        return true;
    }

    /// Lines of one move with its colour are one game, until that ends.
    bool continues_colours(const ListLine& line) const {
        if (!game_ || game_->moves.empty() || game_->has_ended() || line.moves.size() > 1 ||
            game_->moves.front().colour == ListedColour::none) {
            return false;
        }
        const ListedMove& move = line.moves.front();
        // In a list of positions, each with a value, one may have a single stone.
        if (!line.unused.empty() && is_digit(line.unused.back().in(line.text).back()) &&
            game_->first_line == game_->last_line && move.kind == ListedMove::Kind::stone &&
            move.colour == game_->moves.front().colour) {
            return false;
        }
        const bool may_open = line.follows_gap && move.colour == game_->moves.front().colour &&
                              game_->moves.size() > 2 &&
                              std::ssize(game_->moves) <= headings_.board().cell_count() + 2;
        return !may_open || (move.colour != game_->moves.back().colour && !is_decided());
    }

    bool is_decided() const {
        ParsedGame game{.record = record_};
        replay_listed_game(*game_, options_.swap, game);
        return game.record.result.has_value();
    }

    bool add_row(ListLine& line) {
        constexpr std::size_t most_moves = std::size_t{2} * 63 * 63;
        if (row_moves_ > (line.follows_gap ? most_moves / 2 : most_moves) ||
            row_bytes_ > TextStream::longest_line) {
            close_rows(false);
        }
        const bool is_last = line.result || line.moves.back().ends_game() ||
                             (line.comment && trim(line.comment->in(line.text)).empty());
        row_moves_ += line.moves.size();
        row_bytes_ += line.text.size();
        rows_.push_back(std::move(line));
        context_.follows_text = false;
        if (is_last) {
            close_rows(false);
        }
        return true;
    }

    /// Makes games of the rows: one of all, or else one or many of each paragraph.
    void close_rows(bool is_closed) {
        const std::vector<ListLine> rows = std::exchange(rows_, {});
        const bool follows_text = context_.follows_text;
        row_moves_ = row_bytes_ = 0;
        const bool is_one_game = meaning_of(rows, is_closed) == RowsMeaning::one_game;
        for (auto begin = rows.begin(), end = begin; begin != rows.end(); begin = end) {
            end = is_one_game ? rows.end()
                              : std::find_if(begin + 1, rows.end(),
                                             [](const ListLine& row) { return row.follows_gap; });
            read_rows({begin, end}, is_closed && end == rows.end());
        }
        context_.follows_text = follows_text;
    }

    RowsMeaning meaning_of(std::span<const ListLine> rows, bool is_closed) const {
        return options_.are_openings ? RowsMeaning::separate_games
                                     : meaning_of_rows(rows, is_closed, headings_.board());
    }

    void read_rows(std::span<const ListLine> rows, bool is_closed) {
        const RowsMeaning meaning = meaning_of(rows, is_closed);
        if (meaning == RowsMeaning::unclear) {
            options_.warn(checks::inferred_games, rows[0].text, {rows[0].number, 1}, 0,
                          fmt::format("these {} lines were read as a game each; if they are one "
                                      "game, number the moves or end it with #",
                                      rows.size()));
        }
        for (std::size_t index = 0, end = 0; index < rows.size(); index = end) {
            end = meaning == RowsMeaning::one_game ? rows.size()
                                                   : index + column_length(rows.subspan(index));
            begin_game(rows[index]);
            for (++index; index < end; ++index) {
                continue_game(rows[index]);
            }
        }
    }

    bool begin_game(const ListLine& line) {
        emit_game();
        game_.emplace();
        headings_.begin_game(line, *game_, record_);
        has_result_above_ = game_->result.has_value();
        is_board_assumed_ = !line.size && !headings_.names_board();
        unused_size_.reset();
        context_.has_closing_note = false;
        context_.game_number = 0;
        return continue_game(line);
    }

    bool continue_game(const ListLine& line) {
        game_->append(line);
        report_unused(line, options_);
        context_.follows_text = was_restarted_ = false;
        context_.variation_number.reset();
        return true;
    }

    void finish_game() {
        close_rows(false);
        emit_game();
    }

    void emit_game() {
        const std::optional<ListedGame> listed = std::exchange(game_, {});
        if (!listed) {
            return;
        }
        ParsedGame game{.record = std::move(record_),
                        .findings = Findings(options_.strict),
                        .text = listed->text,
                        .start = {listed->first_line, 1},
                        .is_unsized = is_board_assumed_};
        replay_listed_game(*listed, options_.swap, game);
        visit_(game);
    }

    const ReadOptions& options_;
    const ParsedGameVisitor& visit_;
    ListHeadings headings_;
    const ListLine* next_ = nullptr;
    bool is_in_comment_ = false;
    /// A size alone that was taken as a board, until a game uses it.
    std::optional<ListLine> unused_size_;

    /// Plain lines of moves, held until it is known how many games they are. They follow `game_`.
    std::vector<ListLine> rows_;
    std::size_t row_moves_ = 0;
    std::size_t row_bytes_ = 0;

    // The last game, which is held until the next begins.
    std::optional<ListedGame> game_;
    GameRecord record_; ///< What its headings say.
    GameContext context_;
    bool has_result_above_ = false;
    bool is_board_assumed_ = false;
    bool was_restarted_ = false; ///< A note below it says so.
};

void read_listed_games(TextStream& stream, const ReadOptions& options,
                       const ParsedGameVisitor& visit) {
    ListReader reader(options, visit);
    std::optional<ListLine> held;
    while (const std::optional<TextLine> source = stream.next_line()) {
        if (trim(source->text).empty() && !source->too_long) {
            continue;
        }
        ListLine line = source->too_long ? ListLine{.text = std::string(source->text) + "...",
                                                    .number = source->number}
                                         : parse_list_line(source->text, source->number);
        if (held) {
            line.follows_gap = line.number > held->number + 1;
            reader.read(std::move(*held), &line);
        }
        held = std::move(line);
    }
    if (held) {
        reader.read(std::move(*held), nullptr);
    }
    reader.finish();
}

} // namespace

void read_game_lines(TextStream& stream, const ReadOptions& options,
                     const ParsedGameVisitor& visit) {
    read_on_inferred_board(read_listed_games, stream, options, visit);
}

} // namespace hexarena
