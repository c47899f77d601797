#include "formats/games/results/table_rows.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include <fmt/format.h>

#include "formats/games/record_fields.hpp"
#include "formats/games/results/headings.hpp"
#include "formats/games/results/win_counts.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/date.hpp"

namespace hexarena {
namespace {

bool is_word_among(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(
        words, [&](std::string_view word) { return equals_ignoring_case(text, word); });
}

/// `1.0` is the code `1`, as programs for tables write it in a column with empty cells.
bool is_winner_code(std::string_view text, std::string_view code) {
    const std::optional<double> number = parse_number<double>(code);
    return equals_ignoring_case(text, code) || (number && number == parse_number<double>(text));
}

/// The score in a result such as `win`, which speaks for one player.
std::optional<float> own_score(std::string_view result) {
    if (is_word_among(result, {"win", "won", "w"})) {
        return 1.0F;
    }
    return is_word_among(result, {"loss", "lose", "lost", "l"}) ? std::optional(0.0F)
                                                                : std::nullopt;
}

/// COMP34111 gives the last two to the opponent of an agent that cannot be loaded.
bool is_forfeit(std::string_view reason) {
    return is_word_among(reason, {"forfeit", "walkover", "FAILED_LOAD", "EndState.FAILED_LOAD"});
}

bool is_colour_side(std::string_view side) {
    return is_one_of(side, {"black", "white", "red", "blue"});
}

} // namespace

void TableRowReader::read(const ResultColumns& columns, std::span<const std::string> cells,
                          std::int64_t line) {
    columns_ = &columns;
    cells_ = cells;
    row_.line = line;
    row_.has_seats = columns.has_seats;
    row_.counts.reset();
    for (const Seat seat : both_seats) {
        row_.record.players[seat] = cells[columns.players[seat]];
    }
    if (!columns.remark.empty() && !std::exchange(has_warned_of_columns_, true)) {
        warn("unused-columns", "the table is read by its own headings: " + columns.remark);
    }
    if (columns.seat) {
        seats_.insert(to_lower(cell(columns.seat)));
    }
    if (columns.wins) {
        read_counts();
    } else {
        read_game();
    }
}

void TableRowReader::finish() {
    // Two rows from the same seat cannot be the two sides of one game.
    if (const std::optional<Diagnostic> warning =
            seats_.size() == 1 ? std::nullopt : mark_second_sides(one_sided_)) {
        sink_.report(*warning);
    }
    std::ranges::for_each(std::exchange(one_sided_, {}), sink_.accept);
}

void TableRowReader::read_game() {
    GameRecord& record = row_.record;
    const std::string_view winner = cell(columns_->winner);
    std::optional<float> score = columns_->winner ? score_for(winner) : 1.0F;
    bool is_one_sided = false;
    if (!score && columns_->sides[Seat::second] == "opponent") {
        score = own_score(winner);
        is_one_sided = score && !row_.has_seats;
    }
    if (!score && !is_word_among(winner, {"", "*", "?", "-", "null", "none", "na", "n/a", "nan",
                                          "unknown", "unfinished", "error", "crash"})) {
        reject_winner(winner);
        return;
    }
    row_.set_first_score(score);
    if (record.result && is_forfeit(cell(columns_->reason))) {
        record.result->reason = Reason::forfeit;
    }
    read_labels();
    if (!columns_->fields.empty()) {
        const auto text_at = [this](std::size_t index) { return cell(columns_->fields[index]); };
        if (std::string fault = read_row_fields(text_at, record); !fault.empty()) {
            reject("bad-value", std::move(fault));
            return;
        }
    }
    if (columns_->times) {
        WinCounts& counts = row_.counts.emplace();
        if (!read_count(columns_->times, !score       ? counts.undecided
                                         : score == 1 ? counts.wins
                                         : score == 0 ? counts.losses
                                                      : counts.draws)) {
            return;
        }
        row_.set_first_score(std::nullopt);
    }
    if (is_one_sided) {
        one_sided_.push_back(row_);
    } else {
        sink_.accept(row_);
    }
    if (!columns_->fields.empty()) {
        // The next row of JSON may lack these keys.
        record.origin = {};
        record.digest.reset();
    }
}

void TableRowReader::read_counts() {
    const auto is_sum = [](const std::string& name) {
        return is_word_among(name, {"total", "totals", "overall", "all", "sum", "average"});
    };
    if (std::ranges::any_of(row_.record.players.values, is_sum)) {
        warn("not-a-result", "this row sums up others, so it is skipped");
        return;
    }
    WinCounts counts;
    std::int64_t games = 0;
    if (!read_count(columns_->wins, counts.wins) || !read_count(columns_->losses, counts.losses) ||
        (!cell(columns_->draws).empty() && !read_count(columns_->draws, counts.draws)) ||
        !read_count(columns_->games, games)) {
        return;
    }
    if (columns_->games && games < counts.games()) {
        reject("bad-count", fmt::format("the row has {}, but {}", counted(games, "game"),
                                        counted(counts.games(), "result")));
        return;
    }
    if (columns_->games) {
        (columns_->losses ? counts.undecided : counts.losses) = games - counts.games();
    }
    row_.set_first_score(std::nullopt);
    row_.counts = counts;
    read_labels();
    if (row_.has_seats || columns_->names_winner_first()) {
        sink_.accept(row_);
    } else {
        one_sided_.push_back(row_);
    }
}

bool TableRowReader::read_count(ColumnPlace place, std::int64_t& count) {
    if (!place) {
        return true;
    }
    const std::optional<std::int64_t> number = parse_game_count(cell(place), has_decimal_points_);
    if (number && *number <= WinCounts::most_games) {
        count = *number;
        return true;
    }
    const std::string what =
        in_quotes(cell(place)) + " under " + in_quotes(columns_->headings[*place]);
    if (number) {
        reject("too-large",
               what + " is more than the limit of " + counted(WinCounts::most_games, "game"));
    } else {
        reject("bad-count",
               what + " is not clearly a number of games; write a whole number in plain digits");
    }
    return false;
}

/// Names are tried before keywords, so that a player may be called `draw`.
std::optional<float> TableRowReader::score_for(std::string_view winner) const {
    if (winner.empty()) {
        return std::nullopt;
    }
    // A code comes even before a name, since players may be numbered too.
    if (const std::vector<std::string>& codes = options_.table.winner_codes; !codes.empty()) {
        if (is_winner_code(winner, codes[0]) || is_winner_code(winner, codes[1])) {
            return is_winner_code(winner, codes[0]) ? 1.0F : 0.0F;
        }
    }
    // A game against oneself has a winner too, though it is not rated.
    const PerSeat<std::string>& players = row_.record.players;
    if (const auto seat =
            winner == players[Seat::first] ? Seat::first : seat_of_name(players, winner)) {
        return seat == Seat::first ? 1.0F : 0.0F;
    }
    return score_for_word(winner);
}

std::optional<float> TableRowReader::score_for_word(std::string_view winner) const {
    const std::string word = heading_key(winner);
    const auto& [first_side, second_side] = columns_->sides.values;
    const bool has_colours = is_colour_side(first_side) || is_colour_side(second_side);
    // `B+R` is Black's win by resignation.
    const std::string_view start = std::string_view(word).substr(0, word.find('+'));
    for (const Seat seat : both_seats) {
        const std::string& side = columns_->sides[seat];
        const bool is_initial =
            is_colour_side(side) && start == side.substr(0, 1) && first_side[0] != second_side[0];
        if (word == columns_->headings[columns_->players[seat]] || is_initial ||
            (word == side && !side.empty() && is_letter(side[0])) ||
            (word == name_of(seat) && columns_->has_seats)) {
            return seat == Seat::first ? 1.0F : 0.0F;
        }
    }
    if (is_word_among(winner, {"draw", "tie"})) {
        return 0.5F;
    }
    // With colours as headings, 1-0 could be chess's win for White or Hex's for Black.
    return has_colours ? std::nullopt : parse_game_score(winner);
}

void TableRowReader::reject_winner(std::string_view winner) const {
    const bool may_be_code =
        options_.table.winner_codes.empty() &&
        (parse_number<double>(winner) || (row_.has_seats && is_colour_side(to_lower(winner))) ||
         is_word_among(winner, {"true", "false", "yes", "no", "win", "loss", "p1", "p2"}));
    reject("unknown-winner",
           fmt::format("the winner {} is neither {} nor {}{}", in_quotes(winner),
                       in_quotes(row_.record.players[Seat::first]),
                       in_quotes(row_.record.players[Seat::second]),
                       may_be_code ? "; if it stands for a column, give the codes of both in that "
                                     "order, as in --winner-codes 1,2"
                                   : ""));
}

void TableRowReader::read_labels() {
    GameRecord& record = row_.record;
    record.event = cell(columns_->event);
    record.round = cell(columns_->round);
    record.pair = cell(columns_->pair);
    const std::string_view text = cell(columns_->date);
    if (text == last_date_) {
        return;
    }
    last_date_ = text;
    const std::optional<Date> date =
        text.empty() ? std::nullopt : parse_date(text, options_.date_order);
    record.date = date ? to_string(*date) : "";
    if (!date && !text.empty() && !std::exchange(has_warned_of_dates_, true)) {
        warn("unclear-date", "the date " + in_quotes(text) +
                                 " and others like it are ignored; write YYYY-MM-DD, or give "
                                 "--dates dmy or mdy for those like 01/02/2024");
    }
}

void TableRowReader::reject(const char* code, std::string message) const {
    sink_.reject({.code = code, .message = std::move(message), .position = {row_.line, 1}});
}

void TableRowReader::warn(const char* code, std::string message) const {
    sink_.report({Severity::warning, code, std::move(message), "", {row_.line, 1}});
}

} // namespace hexarena
