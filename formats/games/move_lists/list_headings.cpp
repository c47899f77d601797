#include "formats/games/move_lists/list_headings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/games/move_lists/board_url.hpp"
#include "formats/games/move_lists/list_layout.hpp"
#include "formats/games/move_lists/list_words.hpp"
#include "formats/games/move_lists/numbered_cells.hpp"
#include "formats/games/results/pgn.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {

void report_unused(const ListLine& line, const ReadOptions& options) {
    if (line.has_numbered_cells) {
        options.warn(checks::unused_text, line.text, {line.number, 1}, 0,
                     fmt::format("these numbers were not read, and need a file of their own; {}",
                                 numbered_cells_advice));
    }
    if (line.unused.empty()) {
        return;
    }
    std::vector<std::string> words;
    words.reserve(line.unused.size());
    for (const TextSpan span : line.unused) {
        words.push_back(in_quotes(span.in(line.text)));
    }
    options.warn(
        checks::unused_text, line.text, {line.number, 1}, line.unused.front().offset,
        fmt::format("{} may be a move, a size or a result, but {} read as part of a remark",
                    some_of(words), words.size() == 1 ? "was" : "were"));
}

std::vector<ListedTag> tags_in(std::string_view line) {
    std::string_view rest = trim(line);
    std::vector<ListedTag> tags;
    while (rest.starts_with('[') && rest.size() > 1 && is_letter(rest[1])) {
        const std::string name(rest.begin() + 1,
                               std::find_if_not(rest.begin() + 1, rest.end(), is_letter));
        const std::optional<PgnTagPair> tag = take_tag_pair(rest);
        if (!tag) {
            return {};
        }
        const auto offset = static_cast<std::size_t>(tag->raw_value.data() - line.data());
        tags.push_back({to_lower(name), {offset, tag->raw_value.size()}});
    }
    return rest.empty() ? tags : std::vector<ListedTag>();
}

void ListHeadings::take_tag(const ListLine& line, const ListedTag& listed) {
    const auto& [name, value] = listed;
    const std::string text(trim(value.in(line.text)));
    ListLine tag{.text = line.text, .number = line.number};
    if (text.empty() || text == "?" || text == "*" || text == "-") {
        return;
    }
    if (name == "event" || name == "round") {
        (name == "event" ? tags_.event : tags_.round) = text;
    } else if (const auto date = first_date(text, options_.date_order); name == "date" && date) {
        tags_.date = *date;
    } else if (name == "size" || name == "boardsize") {
        tag.size = value;
        take_size(tag);
    } else if (const ListLine said = parse_list_line(text); name == "result" && said.result) {
        tag.result = said.result;
        tag.result->span = value;
        take_result(tag);
    } else if (!text.starts_with('?')) {
        // Names are among these, since either of Red and Blue may open.
        options_.warn(checks::unused_text, line.text, {line.number, 1}, value.offset,
                      fmt::format("the tag {} was not used", in_quotes(name)));
    }
}

bool ListHeadings::is_heading(const ListLine& line, const ListLine* next,
                              bool is_amid_games) const {
    if (next == nullptr || next->kind == ListLine::Kind::size ||
        (next->has_moves() && next->size) || has_board_url(next->text)) {
        return false;
    }
    const std::optional<BoardSize> size = parse_listed_size(line.size->in(line.text));
    const bool could_be_written = next->kind == ListLine::Kind::moves && !next->follows_gap &&
                                  !next->first_number() &&
                                  next->moves[0].colour == ListedColour::none;
    const auto connects_on = [&](BoardSize one) {
        return size != board() && connects({next, 1}, one, 0);
    };
    if (!size || !could_be_written || names_board() || connects_on(*size)) {
        return true;
    }
    const bool is_game = is_amid_games || connects_on(board());
    options_.warn(
        checks::inferred_size, line.text, {line.number, 1}, line.size->offset,
        fmt::format("this was read as {}; a size on each game's own line leaves no doubt",
                    is_game ? "a game without moves, and not as the board of the games below"
                            : "the board of the games below, and not as a game without moves"));
    return !is_game;
}

void ListHeadings::take_size(const ListLine& line) {
    size_ = {.text = line.text, .number = line.number, .size = line.size};
    if (line.is_size_in_prose) {
        options_.warn(checks::inferred_size, line.text, {line.number, 1}, line.size->offset,
                      in_quotes(line.size->in(line.text)) +
                          " was taken as the board of the games below that name none");
    }
}

void ListHeadings::take_comment(const ListLine& line) {
    for (const ListWord& word : list_words(line.text, line.comment->offset)) {
        if (word.kind == ListWord::Kind::size) {
            comment_with_size_ = {.text = line.text, .number = line.number, .size = word.span};
            return;
        }
    }
}

BoardSize ListHeadings::board() const {
    const auto named = size_ ? parse_listed_size(size_->size->in(size_->text)) : std::nullopt;
    return named.value_or(options_.default_size);
}

void ListHeadings::begin_game(const ListLine& first_line, ListedGame& listed, GameRecord& record) {
    // A game that repeats a size alone shows that this was no heading.
    if (size_ && first_line.size && !first_line.moves.empty() &&
        first_line.size->in(first_line.text) == size_->text) {
        size_.reset();
    }
    record = std::exchange(tags_, {});
    record.rules.size = board();
    if (size_ && !first_line.size && !parse_listed_size(size_->size->in(size_->text))) {
        listed.append(*size_); // The game then has the error.
    }
    if (const auto result = std::exchange(result_, {})) {
        listed.append(*result);
    }
    if (const auto comment = std::exchange(comment_with_size_, {});
        comment && !first_line.size &&
        parse_listed_size(comment->size->in(comment->text)) != board()) {
        options_.warn(checks::unused_text, comment->text, {comment->number, 1},
                      comment->size->offset,
                      fmt::format("a comment does not set the board, which is {} unless a game "
                                  "names its own; --board sets it",
                                  to_string(board())));
    }
}

void ListHeadings::finish() {
    if (auto line = std::exchange(result_, {})) {
        line->reduce_to_text();
        report_unused(*line, options_);
    }
}

} // namespace hexarena
