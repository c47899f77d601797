#include "lib/web/report/game_digest.hpp"

#include <algorithm>

#include "formats/text/unicode.hpp"
#include "lib/game/rules/game.hpp"

namespace hexarena {
namespace {

constexpr std::size_t most_list_bytes = 12'000'000;

/// Roughly what a game adds to the page, as moves, SGF and a link.
std::size_t page_bytes(const GameRecord& record) {
    std::size_t bytes = 380 + 13 * record.moves.size() + 10 * record.seconds.size() +
                        record.event.size() + record.round.size() +
                        3 * record.turning_points.size();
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
        count_play(record);
        ++endings_[record.result->reason];
        lengths_.resize(std::max(lengths_.size(), record.moves.size() + 1));
        ++lengths_[record.moves.size()];
    }
    if (rated.gaps.any()) {
        ++without_place_;
    } else {
        keep({games_, record, rated, is_whole});
    }
}

void GameDigest::add_unrated(const GameRecord& record, bool is_whole) {
    ++games_;
    if (selection_.matches(record)) {
        if (is_whole) {
            count_play(record);
        }
        keep({games_, record, {}, is_whole, false});
    }
}

void GameDigest::count_play(const GameRecord& record) {
    const auto& [size, swap, variant] = record.rules;
    const std::string name =
        to_string(size) + (variant.is_ordinary() ? "" : ' ' + to_string(variant));
    auto board = boards_.find(name);
    if (board == boards_.end()) {
        board =
            boards_.emplace(name, BoardDigest{size, OpeningCounter({.rules = record.rules})}).first;
    }
    board->second.first_moves.add(record);

    const GameSummary summary = summarise(record);
    PerSeat<PlayerDigest*> players;
    for (const Seat seat : both_seats) {
        players[seat] = &players_[normal_name(record.players[seat])];
        players[seat]->add(summary, seat);
    }
    for (std::size_t move = record.opening_length; move < record.seconds.size(); ++move) {
        double& longest = players[chooser_of(record.rules, move)]->longest_move;
        longest = std::max<double>(longest, record.seconds[move]);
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
