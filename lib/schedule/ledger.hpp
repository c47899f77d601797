#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "lib/hex/side.hpp"

namespace hexarena {

/// Players are numbered from 0 in the order in which they joined the tournament.
using PlayerId = int;

/// Two players who meet in one stage of a tournament (a Swiss round, say), or a bye.
struct Encounter {
    /// The stage of games that were played elsewhere and never scheduled.
    static constexpr int unscheduled = -1;

    int stage = 0;
    PlayerId a = 0;            ///< Has the first seat in games 0, 2, 4...
    std::optional<PlayerId> b; ///< Nobody for a bye.
    int length = 0;            ///< How many games are wanted.
    int first_opening = 0;     ///< Games 0 and 1 use this opening, 2 and 3 the next, and so on.

    /// Who has a seat in the game with this number.
    PlayerId player_in(Seat seat, int number) const {
        return (number % 2 == 0) == (seat == Seat::first) ? a : *b;
    }
    /// Each player, and then the other. Not for a bye.
    std::array<std::pair<PlayerId, PlayerId>, 2> both_ways() const { return {{{a, *b}, {*b, a}}}; }

    bool operator==(const Encounter&) const = default;
};

enum class GameScore : std::uint8_t { unplayed, a_won, b_won, undecided };

/// An encounter and its results so far, at one byte a game.
class Match : public Encounter {
public:
    explicit Match(const Encounter& encounter) : Encounter(encounter) {}

    GameScore score(int number) const {
        return number < std::ssize(scores_) ? scores_[number] : GameScore::unplayed;
    }
    /// One more than the highest number with a result.
    int extent() const { return static_cast<int>(scores_.size()); }
    int played() const { return played_; }
    int wins_of(PlayerId player) const { return player == a ? a_wins_ : b_wins_; }
    int undecided() const { return played_ - a_wins_ - b_wins_; }

    /// How many of the first `games` games have no result; none for a bye.
    int missing_of(int games) const;

    /// Enters the result of a game that had none.
    void record(int number, std::optional<Seat> winner);

private:
    std::vector<GameScore> scores_;
    int played_ = 0;
    int a_wins_ = 0;
    int b_wins_ = 0;
};

/// One game of a tournament.
struct Fixture {
    int match = 0;  ///< An index into the ledger's matches.
    int number = 0; ///< Within the match, from 0.

    auto operator<=>(const Fixture&) const = default;
};

/// All that pairing needs to know of a tournament.
class Ledger {
public:
    int player_count = 0;
    std::vector<PlayerId> lineup; ///< Those in the configuration, in its order.
    std::vector<PlayerId> withdrawn;

    bool is_active(PlayerId player) const;
    std::vector<PlayerId> active_players() const;

    const std::vector<Match>& matches() const { return matches_; }
    Match& match(int index) { return matches_.at(index); }

    /// The index of the match between two players in a stage, whichever of them is its `a`.
    std::optional<int> find(int stage, PlayerId one, std::optional<PlayerId> another) const;

    /// The index of this encounter's match, which is added if it is new.
    int add(const Encounter& encounter);

    /// How many wanted games of a match are still to be played; none once a player has left.
    int open_games(const Match& match) const;

private:
    std::vector<Match> matches_;
    std::map<std::tuple<int, PlayerId, PlayerId>, int> index_;
};

} // namespace hexarena
