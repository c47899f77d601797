#include "formats/games/move_lists/list_line.hpp"

#include <algorithm>
#include <utility>

#include "formats/games/move_lists/list_words.hpp"
#include "formats/games/parsed_game.hpp"
#include "formats/games/sgf/values.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/core/keywords.hpp"

namespace hexarena {
namespace {

/// The length of a label such as "Game #3:" or "Result:", or 0. Other words before a colon are no
/// label, since "Better: c3 d4" is not a game.
std::size_t label_length(std::string_view line) {
    constexpr std::array<std::string_view, 6> labels{"game",  "moves",  "opening",
                                                     "board", "result", "winner"};
    const std::string_view text = trim(line);
    const std::string word = to_lower({text.begin(), std::ranges::find_if_not(text, is_letter)});
    const std::size_t colon = line.find(':');
    const bool is_label = colon != line.npos && std::ranges::count(labels, word) > 0;
    return is_label ? colon + 1 : 0;
}

class ListLineParser {
public:
    explicit ListLineParser(ListLine& line) : line_(line), text_(line.text) {}

    void parse() {
        const std::size_t label = label_length(text_);
        if (const std::size_t mark = text_.find('#', label); mark != text_.npos) {
            line_.comment = {mark + 1, text_.size() - mark - 1};
            text_ = text_.substr(0, mark);
        }
        words_ = list_words(text_);
        if (words_.empty()) {
            line_.kind = line_.comment ? ListLine::Kind::comment : ListLine::Kind::text;
            return;
        }
        line_.has_numbered_cells = are_numbered_cells(words_, text_);
        if (line_.has_numbered_cells) {
            return;
        }
        skip_label(label);
        while (at_ < words_.size()) {
            take_next();
        }
        drop_number();
        classify();
    }

private:
    using Kind = ListWord::Kind;

    bool is(Kind kind, std::size_t ahead = 0) const {
        const std::size_t index = at_ + ahead;
        return index < words_.size() && words_[index].kind == kind && !words_[index].is_aside;
    }

    bool is_stone(std::size_t ahead = 0) const {
        return is(Kind::move, ahead) && words_[at_ + ahead].move == ListedMove::Kind::stone;
    }

    /// As in "i9 or h10", of which neither can be used.
    bool is_uncertain(std::size_t ahead = 0) const {
        return is_stone(ahead) && is_stone(ahead + 2) &&
               equals_ignoring_case(words_[at_ + ahead + 1].span.in(text_), "or");
    }

    std::string_view word_text() const { return words_[at_].span.in(text_); }

    void skip_label(std::size_t length) {
        names_winner_ = equals_ignoring_case(word_text(), "winner") ||
                        equals_ignoring_case(word_text(), "result");
        for (; at_ < words_.size() && words_[at_].span.offset < length; ++at_) {
            if (is(Kind::size)) {
                take_size();
            } else if (!is(Kind::outcome)) {
                note_if_meaningful();
            }
        }
    }

    void take_next() {
        if (words_[at_].is_aside) {
            note_if_meaningful();
            ++at_;
        } else if (is(Kind::size)) {
            take_size();
            ++at_;
        } else if (is(Kind::size_label) && is(Kind::size, 1)) {
            ++at_;
        } else if (is(Kind::number)) {
            take_number();
        } else if (line_.result || !(take_move() || take_result())) {
            take_other();
        }
    }

    void take_size() {
        if (line_.size) {
            line_.unused.push_back(words_[at_].span);
            return;
        }
        line_.size = words_[at_].span;
        line_.is_size_in_prose = others_ > 0 && words_[at_ - 1].kind != Kind::size_label;
    }

    void take_number() {
        drop_number();
        const TextSpan span = words_[at_++].span;
        const std::string_view after = trim(text_.substr(span.offset + span.length, 6));
        number_ = {parse_number<int>(span.in(text_)).value_or(-1), span,
                   after.find("..") != after.npos || after.find("\u2026") != after.npos};
    }

    /// A number that no move follows might have been meant as a size or a result.
    void drop_number() {
        const bool stands_alone =
            words_.size() == 1 ||
            (words_.size() == 2 && equals_ignoring_case(words_[0].span.in(text_), "board"));
        if (const auto number = std::exchange(number_, {});
            number && (!line_.moves.empty() || stands_alone)) {
            line_.unused.push_back(number->span);
        }
    }

    bool take_move() {
        // GTP puts its verb first.
        const std::size_t colour = is(Kind::colour, 1) && to_lower(word_text()) == "play" ? 1 : 0;
        const bool has_colour = is(Kind::colour, colour);
        const bool has_verb = has_colour && is(Kind::verb, colour + 1);
        const std::size_t ahead = colour + (has_colour ? 1 : 0) + (has_verb ? 1 : 0);
        // "White places zz" has a mistyped move, whose word has the kind `mistake`.
        const bool is_mistyped = has_verb && is(Kind::other, ahead) &&
                                 at_ + ahead + 1 == words_.size() && words_.back().span.length <= 3;
        if ((!is(Kind::move, ahead) && !is_mistyped) || is_uncertain(ahead)) {
            return false;
        }
        const ListWord& word = words_[at_ + ahead];
        add_move({.kind = word.move,
                  .cell = word.cell,
                  .span = word.span,
                  .colour = has_colour ? words_[at_ + colour].colour : ListedColour::none,
                  .is_sentence = has_verb});
        ++moves_;
        leading_moves_ += others_ == 0 ? 1 : 0;
        at_ += ahead + 1;
        return true;
    }

    void add_move(ListedMove move) {
        move.number = std::exchange(number_, {});
        if (move.number) {
            last_number_ = move.number->value;
            moves_since_number_ = 0;
        }
        ++moves_since_number_;
        line_.moves.push_back(move);
    }

    bool take_result() {
        const ListWord& word = words_[at_];
        const bool has_colours =
            !line_.moves.empty() && line_.moves[0].colour != ListedColour::none;
        const bool is_last = at_ + 1 == words_.size();
        ListedResult result{.colour = word.colour, .span = word.span};
        if (is(Kind::score)) {
            read_score(result);
        } else if (is(Kind::colour) && is(Kind::wins, 1)) {
            read_sentence(result);
        } else if (!is(Kind::colour) || !is_last || !(has_colours || names_winner_)) {
            return false;
        }
        line_.result = result;
        ++at_;
        return true;
    }

    void read_score(ListedResult& result) const {
        if (const std::optional<float> score = parse_game_score(word_text())) {
            result.seat = *score == 1   ? std::optional(Seat::first)
                          : *score == 0 ? std::optional(Seat::second)
                                        : std::nullopt;
            return;
        }
        Findings ignored;
        result.colour = to_lower(word_text()[0]) == 'b' ? ListedColour::black : ListedColour::white;
        result.reason = parse_sgf_result({word_text()}, ignored).result.value_or(Result{}).reason;
    }

    /// Reads "White wins", and a reason after it as in "by resignation" or "on time".
    void read_sentence(ListedResult& result) {
        ++at_;
        if (at_ + 2 < words_.size()) {
            const std::string link = to_lower(words_[at_ + 1].span.in(text_));
            const auto reason = parse_reason(to_lower(words_[at_ + 2].span.in(text_)));
            if (reason && (link == "by" || link == "on")) {
                result.reason = *reason;
                at_ += 2;
            }
        }
        result.span.length = words_[at_].span.offset + words_[at_].span.length - result.span.offset;
    }

    /// Whether a word that is not understood was meant as a move, and does not begin a remark.
    bool is_mistyped_move() const {
        if (line_.result || is_uncertain() ||
            (last_number_ && moves_since_number_ == 2 && !number_)) {
            return false;
        }
        if (is_stone(1) || ((is(Kind::number, 1) || is(Kind::colour, 1)) && is_stone(2))) {
            return true;
        }
        const std::string word = to_lower(word_text());
        const bool is_last = at_ + 1 == words_.size() || words_[at_ + 1].is_aside ||
                             is(Kind::move, 1) || is(Kind::score, 1);
        return (!line_.moves.empty() || number_) && !is(Kind::wins) &&
               (std::ranges::any_of(word, is_digit) ||
                (is_last &&
                 (word.size() <= 2 ||
                  !suggest_near_miss(word, {"swap", "pass", "resign", "swap-pieces", "swap-sides"})
                       .empty())));
    }

    void take_other() {
        if (is_mistyped_move()) {
            add_move({.span = words_[at_++].span});
            ++others_;
            return;
        }
        // A remark runs to the end of the line. Where it may hide moves of the game, it is a fault.
        const TextSpan first = words_[at_].span;
        if (const std::string word = to_lower(word_text());
            at_ + 1 == words_.size() && !line_.moves.empty() &&
            (is(Kind::colour) || parse_seat(word))) {
            line_.unused.push_back(first); // It may name the winner.
        }
        bool hides_moves = false;
        number_.reset();
        for (; at_ < words_.size(); ++at_) {
            const bool is_next_number = last_number_ && is(Kind::number) && is(Kind::move, 1) &&
                                        parse_number<int>(word_text()) > last_number_;
            hides_moves = hides_moves || is_next_number || (is_stone() && !last_number_);
            moves_ += is_stone() ? 1 : 0;
            if (is(Kind::size) && line_.moves.empty()) {
                take_size();
                continue;
            }
            others_ += is_stone() || is(Kind::number) || words_[at_].is_aside ? 0 : 1;
            note_if_meaningful();
        }
        if (hides_moves && !line_.result) {
            line_.moves.push_back({.span = first, .begins_remark = true});
        }
    }

    void note_if_meaningful() {
        const ListWord& word = words_[at_];
        const bool is_move = word.kind == Kind::move && word.span.length > 1;
        if (is_move || word.kind == Kind::size || word.kind == Kind::score ||
            word.kind == Kind::wins || word.kind == Kind::outcome) {
            line_.unused.push_back(word.span);
        }
    }

    void classify() {
        using Line = ListLine::Kind;
        constexpr int moves_unlike_prose = 3;
        if (moves_ > others_ || (leading_moves_ > 0 && moves_ == others_) ||
            leading_moves_ >= moves_unlike_prose) {
            line_.kind = line_.moves.empty() ? Line::text : Line::moves;
        } else if (leading_moves_ > 0 || (!line_.moves.empty() && line_.first_number())) {
            line_.kind = Line::doubtful;
        } else if (others_ == 0 && line_.result && !line_.size) {
            line_.kind = Line::result;
        } else if (words_.size() == 1 && line_.size) {
            line_.kind = Line::size;
        }
        if (line_.kind == Line::text) {
            line_.reduce_to_text();
        }
    }

    ListLine& line_;
    std::string_view text_; ///< Without its comment.
    std::vector<ListWord> words_;
    std::size_t at_ = 0;
    bool names_winner_ = false;        ///< It begins with "Winner" or "Result".
    std::optional<MoveNumber> number_; ///< It waits for its move.
    std::optional<int> last_number_;
    int moves_since_number_ = 0;
    int moves_ = 0;         ///< The words that are moves, also the cells in a remark.
    int leading_moves_ = 0; ///< Those before any of `others_`.
    int others_ = 0;        ///< The words that the grammar has no place for.
};

} // namespace

bool MoveNumber::follows(std::size_t count) const {
    const auto moves = static_cast<std::int64_t>(count);
    return value - std::int64_t{1} == moves ||
           (value - std::int64_t{1} == moves / 2 && is_reply == (moves % 2 == 1));
}

void ListLine::reduce_to_text() {
    for (const ListedMove& move : moves) {
        if (move.kind != ListedMove::Kind::mistake && move.span.length > 1) {
            unused.push_back(move.span);
        }
    }
    if (result) {
        unused.push_back(result->span);
    }
    std::ranges::sort(unused, {}, &TextSpan::offset);
    moves.clear();
    result.reset();
    kind = Kind::text;
}

ListLine parse_list_line(std::string_view text, std::int64_t number) {
    ListLine line{.text = std::string(text), .number = number};
    ListLineParser(line).parse();
    return line;
}

std::optional<BoardSize> parse_listed_size(std::string_view text) {
    const auto columns_end = std::ranges::find_if_not(text, is_digit);
    const auto rows = std::find_if(columns_end, text.end(), is_digit);
    return parse_board_size(std::string(text.begin(), columns_end) +
                            (rows == text.end() ? "" : 'x' + std::string(rows, text.end())));
}

} // namespace hexarena
