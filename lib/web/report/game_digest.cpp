#include "lib/web/report/game_digest.hpp"

#include <algorithm>
#include <utility>

#include "lib/game/rules/game.hpp"
#include "lib/game/rules/rules.hpp"

namespace hexarena {
namespace {

constexpr std::size_t most_list_bytes = 12'000'000;

/// Roughly what a game adds to the page, as moves, SGF and a link.
std::size_t page_bytes(const GameRecord& record) {
    std::size_t bytes = 380 + 13 * record.moves.size() + 10 * record.seconds.size();
    for (const auto& evaluation : record.evaluations) {
        bytes += evaluation ? 40 + 7 * evaluation->line.size() : 5;
    }
    return bytes;
}

} // namespace

void GameDigest::add(const GameRecord& record, const RatedGame& rated, bool is_whole) {
    ++games_;
    if (!selection_.matches(record)) {
        return;
    }
    for (const Seat seat : both_seats) {
        if (!selection_.players.empty() &&
            selection_.matches({.players = {{record.players[seat], record.players[seat]}}})) {
            focus_.insert(seat == Seat::first ? rated.first : rated.second);
        }
    }
    if (!std::exchange(has_rated_game_, true)) {
        event_ = record.event;
    } else if (record.event != event_) {
        event_.clear();
    }
    if (is_whole) {
        count_board(record);
        count_habits(record, rated);
        ++endings_[record.result->reason];
        lengths_.resize(std::max(lengths_.size(), record.moves.size() + 1));
        ++lengths_[record.moves.size()];
    }
    keep({games_, record, rated, is_whole});
}

void GameDigest::add_unrated(const GameRecord& record, bool is_whole) {
    ++games_;
    if (selection_.matches(record)) {
        keep({games_, record, {}, is_whole, false});
    }
}

PlayerHabits GameDigest::habits_of(int player) const {
    return player < std::ssize(habits_) ? habits_[player] : PlayerHabits();
}

void GameDigest::count_board(const GameRecord& record) {
    const auto& [size, swap, variant] = record.rules;
    BoardDigest& board =
        boards_[to_string(size) + (variant.is_ordinary() ? "" : ' ' + to_string(variant))];
    board.size = size;
    board.first_moves.resize(size.cell_count());
    ++board.games;
    if (!record.moves.empty() && record.moves[0].is_stone()) {
        FirstMoveCounts& counts = board.first_moves[size.index_of(record.moves[0].cell)];
        ++counts.games;
        counts.opener_wins += record.result->winner == Seat::first ? 1 : 0;
        counts.swaps += record.moves.size() > 1 && record.moves[1].is_swap() ? 1 : 0;
    }
}

void GameDigest::count_habits(const GameRecord& record, const RatedGame& rated) {
    habits_.resize(std::max<std::size_t>(habits_.size(), std::max(rated.first, rated.second) + 1));
    const PerSeat<PlayerHabits*> of{{&habits_[rated.first], &habits_[rated.second]}};
    if (const auto swapped = swap_decision(record.rules, record.moves, record.opening_length)) {
        ++of[Seat::second]->swap_chances;
        of[Seat::second]->swaps += *swapped ? 1 : 0;
    }
    of[other(record.result->winner)]->time_losses += record.result->reason == Reason::time ? 1 : 0;
    for (const Seat seat : both_seats) {
        of[seat]->timed_games += record.seconds.empty() ? 0 : 1;
    }
    for (std::size_t move = record.opening_length; move < record.seconds.size(); ++move) {
        PlayerHabits& habits = *of[chooser_of(record.rules, move)];
        ++habits.timed_moves;
        habits.seconds += record.seconds[move];
        habits.longest_move = std::max<double>(habits.longest_move, record.seconds[move]);
    }
}

void GameDigest::keep(KeptGame game) {
    ++offered_;
    kept_bytes_ += page_bytes(game.record);
    kept_.push_back(std::move(game));
    while (most_games_ ? kept_.size() > *most_games_ : kept_bytes_ > most_list_bytes) {
        kept_bytes_ -= page_bytes(kept_.front().record);
        kept_.pop_front();
    }
}

} // namespace hexarena
