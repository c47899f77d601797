#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "lib/hex/side.hpp"
#include "lib/stats/repeats.hpp"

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

    /// False for extra games, and for pairings that were dropped.
    bool is_paired() const { return stage >= 0 && length > 0; }

    /// Who has a seat in the game with this number.
    PlayerId player_in(Seat seat, int number) const {
        return (number % 2 == 0) == (seat == Seat::first) ? a : *b;
    }
    /// Each player, and then the other. Not for a bye.
    std::array<std::pair<PlayerId, PlayerId>, 2> both_ways() const { return {{{a, *b}, {*b, a}}}; }

    bool operator==(const Encounter&) const = default;
};

enum class GameScore : std::uint8_t { unplayed, a_won, b_won, undecided };

/// An encounter and its results so far, at nine bytes a game.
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
    void record(int number, std::optional<Seat> winner, GameTrace trace);

    GameTrace trace(int number) const {
        return number < std::ssize(traces_) ? traces_[number] : GameTrace();
    }

    /// Notes that a game's result is a forfeit which the organiser entered: a point, and no game.
    void mark_as_forfeit(int number) { entered_forfeits_.insert(number); }
    const std::set<int>& entered_forfeits() const { return entered_forfeits_; }

    /// Whether a game was played to a decision, and so says something of the players' strength.
    bool is_evidence(int number) const {
        return (score(number) == GameScore::a_won || score(number) == GameScore::b_won) &&
               !entered_forfeits_.contains(number);
    }

    /// Notes that a run gave up on a game. It is still to be played, but nothing waits for it.
    void abandon(int number) { abandoned_.insert(number); }
    const std::set<int>& abandoned() const { return abandoned_; }

private:
    std::vector<GameScore> scores_;
    std::vector<GameTrace> traces_;
    std::set<int> entered_forfeits_;
    std::set<int> abandoned_; ///< Only games without a result.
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

/// What becomes of the games of a player who leaves.
enum class WithdrawalTerms : std::uint8_t {
    stand,   ///< Those played score, and the rest are dropped.
    forfeit, ///< Those played score, and the rest are lost.
    annul,   ///< None scores for anyone.
};

struct Departure {
    WithdrawalTerms terms = WithdrawalTerms::stand;
    int turn = 0; ///< Players who left later have a higher one.

    bool operator==(const Departure&) const = default;
};

/// Who is in a tournament and who has left, for quick look-up.
class Roster {
public:
    explicit Roster(std::vector<std::optional<Departure>> departures = {})
        : departures_(std::move(departures)) {}

    bool is_active(PlayerId player) const { return !departures_[player]; }
    bool left_with(PlayerId player, WithdrawalTerms terms) const {
        return departures_[player] && departures_[player]->terms == terms;
    }
    bool is_annulled(PlayerId player) const { return left_with(player, WithdrawalTerms::annul); }

    /// Whether a player has left, and no later than the rival.
    bool left_first(PlayerId player, PlayerId rival) const {
        return departures_[player] &&
               (!departures_[rival] || departures_[player]->turn <= departures_[rival]->turn);
    }

    /// How many wanted games of a match are still to be played; none once a player has left.
    int open_games(const Match& match) const {
        return match.b && is_active(match.a) && is_active(*match.b) ? match.missing_of(match.length)
                                                                    : 0;
    }

private:
    std::vector<std::optional<Departure>> departures_; ///< Nothing for a player who takes part.
};

/// All that pairing needs to know of a tournament.
class Ledger {
public:
    int player_count = 0;
    std::vector<PlayerId> lineup; ///< Those in the configuration, in its order.
    std::vector<PlayerId> withdrawn;
    /// Of those who are withdrawn or no longer in the line-up. Any without an entry left first,
    /// and their games stand.
    std::map<PlayerId, Departure> departures;

    Roster roster() const;

    /// Withdraws these players at one moment. Any who had left before keep their turn.
    void withdraw(const std::vector<PlayerId>& players, WithdrawalTerms terms);
    void reinstate(PlayerId player);

    /// Replaces the line-up. Whoever drops out of it leaves now.
    void change_lineup(std::vector<PlayerId> players);

    bool is_active(PlayerId player) const;
    std::vector<PlayerId> active_players() const;

    const std::vector<Match>& matches() const { return matches_; }
    Match& match(int index) { return matches_.at(index); }

    /// The index of the match between two players in a stage, whichever of them is its `a`.
    std::optional<int> find(int stage, PlayerId one, std::optional<PlayerId> another) const;

    /// A copy of this encounter's match, or a new one, with the encounter's length.
    Match as_planned(const Encounter& encounter) const;

    /// The index of this encounter's match, which is added if it is new.
    int add(const Encounter& encounter);

    /// Adds those of these encounters that are new and gives them their lengths, and every other
    /// match the length 0. Returns the indexes of the matches that are new or changed.
    std::vector<int> apply(const std::vector<Encounter>& encounters);

    /// How many wanted games of a match are still to be played; none once a player has left.
    int open_games(const Match& match) const;

private:
    int next_turn() const;

    std::vector<Match> matches_;
    std::map<std::tuple<int, PlayerId, PlayerId>, int> index_;
};

} // namespace hexarena
