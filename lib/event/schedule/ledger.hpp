#pragma once

#include <array>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "lib/game/rules/side.hpp"
#include "lib/ratings/stats/fit.hpp"
#include "lib/ratings/stats/repeats.hpp"

namespace hexarena {

/// Players are numbered from 0 in the order in which they joined the tournament.
using PlayerId = int;

/// A pairing of two players in one stage of a tournament, such as a Swiss round, or a bye.
struct Encounter {
    /// The stage of games that were played elsewhere and never scheduled.
    static constexpr int unscheduled = -1;

    int stage = 0;
    PlayerId a = 0;            ///< The player who has the first seat in games 0, 2, 4...
    std::optional<PlayerId> b; ///< The opponent, or nothing for a bye.
    int length = 0;            ///< The number of games to be played.
    int first_opening = 0;     ///< Games 0 and 1 use this opening, 2 and 3 the next, and so on.

    /// Returns false for unscheduled games, and for pairings that were dropped from the plan.
    bool is_paired() const { return stage >= 0 && length > 0; }

    /// Returns the player who has `seat` in the game with this number.
    PlayerId player_in(Seat seat, int number) const {
        return (number % 2 == 0) == (seat == Seat::first) ? a : *b;
    }
    PerSeat<PlayerId> players_in(int number) const {
        return {{player_in(Seat::first, number), player_in(Seat::second, number)}};
    }

    /// Returns (a, b) and (b, a). The encounter must not be a bye.
    std::array<std::pair<PlayerId, PlayerId>, 2> both_ways() const { return {{{a, *b}, {*b, a}}}; }

    bool operator==(const Encounter&) const = default;
};

enum class GameScore : std::uint8_t { unplayed, a_won, b_won, undecided };

/// An encounter and its results so far. It stores nine bytes for each game.
class Match : public Encounter {
public:
    explicit Match(const Encounter& encounter) : Encounter(encounter) {}

    GameScore score(int number) const {
        return number < std::ssize(scores_) ? scores_[number] : GameScore::unplayed;
    }
    /// Returns one more than the highest game number that has a result.
    int extent() const { return static_cast<int>(scores_.size()); }
    int played() const { return played_; }
    int wins_of(PlayerId player) const { return player == a ? a_wins_ : b_wins_; }
    int undecided() const { return played_ - a_wins_ - b_wins_; }

    /// Returns how many of the first `games` games have no result, or 0 for a bye.
    int missing_of(int games) const;

    /// Records the result of a game that has none yet. Without a winner, the game is undecided.
    void record(int number, std::optional<Seat> winner, GameTrace trace = {});

    /// Removes the result of a game that has one.
    void forget(int number);

    GameTrace trace(int number) const {
        return number < std::ssize(traces_) ? traces_[number] : GameTrace();
    }

    /// Marks a recorded result as a forfeit entered by the organiser. It scores a point, but does
    /// not count as a played game.
    void mark_as_forfeit(int number) { entered_forfeits_.insert(number); }
    const std::set<int>& entered_forfeits() const { return entered_forfeits_; }

    /// Returns whether a game was played and had a winner, so that it is evidence of strength.
    bool is_evidence(int number) const {
        return (score(number) == GameScore::a_won || score(number) == GameScore::b_won) &&
               !entered_forfeits_.contains(number);
    }

    /// Marks a game that a run has stopped trying to play. It remains unplayed, but an SPRT or an
    /// adaptive batch does not wait for its result.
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
    int number = 0; ///< The game's number within the match, from 0.

    auto operator<=>(const Fixture&) const = default;
};

/// How the games of a player who leaves are scored.
enum class WithdrawalTerms : std::uint8_t {
    stand,   ///< Played games count, and the remaining games are dropped.
    forfeit, ///< Played games count, and the remaining games are forfeited.
    annul,   ///< None of the player's games counts, for either side.
};

/// The words for the terms in a database, in the order of the enumerators.
inline constexpr std::array<std::string_view, 3> withdrawal_term_names{"stand", "forfeit", "annul"};

inline std::string_view name_of(WithdrawalTerms terms) {
    return withdrawal_term_names[static_cast<std::size_t>(terms)];
}

/// How and when a player left the tournament.
struct Departure {
    WithdrawalTerms terms = WithdrawalTerms::stand;
    int turn = 0; ///< The order of leaving: players who left later have a higher number.

    bool operator==(const Departure&) const = default;
};

/// A snapshot of which players are active and which have left, with constant-time look-up.
class Roster {
public:
    explicit Roster(std::vector<std::optional<Departure>> departures = {})
        : departures_(std::move(departures)) {}

    bool is_active(PlayerId player) const { return !departures_[player]; }
    bool left_with(PlayerId player, WithdrawalTerms terms) const {
        return departures_[player] && departures_[player]->terms == terms;
    }
    bool is_annulled(PlayerId player) const { return left_with(player, WithdrawalTerms::annul); }

    /// Returns whether `player` has left, and did so no later than `rival`.
    bool left_first(PlayerId player, PlayerId rival) const {
        return departures_[player] &&
               (!departures_[rival] || departures_[player]->turn <= departures_[rival]->turn);
    }

    /// Returns how many planned games of a match are unplayed, or 0 if either player has left.
    int open_games(const Match& match) const {
        return match.b && is_active(match.a) && is_active(*match.b) ? match.missing_of(match.length)
                                                                    : 0;
    }

private:
    /// Indexed by player, with nothing for an active player.
    std::vector<std::optional<Departure>> departures_;
};

/// Numbers that a format has chosen and handed out with games. They depend on the order in which
/// results came, and so are facts like the results. Only the format knows what they mean.
struct DrawnValues {
    std::string purpose;
    int number = 0;
    std::vector<double> values;

    bool operator==(const DrawnValues&) const = default;
};

/// What the games against one of the staff's engines count for in a mark.
struct Reference {
    double weight = 1;
    /// The share of games to win for the whole weight. Without it, each win earns a part.
    std::optional<double> threshold;
};

/// The state of a tournament that pairing depends on: its players, matches and results.
class Ledger {
public:
    int player_count = 0;
    std::vector<PlayerId> lineup; ///< The players in the configuration, in its order.
    std::vector<PlayerId> withdrawn;
    /// The departures of players who are withdrawn or no longer in the line-up. Such a player
    /// without an entry counts as having left first, with the terms `stand`.
    std::map<PlayerId, Departure> departures;
    /// In the order in which they were drawn.
    std::vector<DrawnValues> drawn;
    /// Those of the rules, for formats that go by rating. They never change a pairing that is made.
    std::vector<Anchor> anchors;
    std::map<PlayerId, Reference> references;

    Roster roster() const;

    /// Withdraws these players simultaneously. A player who had already left gets the new terms,
    /// but keeps the earlier place in the order of leaving.
    void withdraw(const std::vector<PlayerId>& players, WithdrawalTerms terms);
    /// Cancels a withdrawal. A player who is not in the line-up stays out, with the terms `stand`.
    void reinstate(PlayerId player);

    /// Replaces the line-up. Active players who are not in the new one are recorded as leaving now.
    void change_lineup(std::vector<PlayerId> players);

    /// A player is active if in the line-up and not withdrawn.
    bool is_active(PlayerId player) const;
    bool is_withdrawn(PlayerId player) const;
    /// A player's place in the line-up, or the size of that for one who is not in it.
    std::size_t place_of(PlayerId player) const;
    std::vector<PlayerId> active_players() const;
    std::vector<PlayerId> active_references() const; ///< In the order of the line-up.
    std::set<PlayerId> players_with_games() const;

    const std::vector<Match>& matches() const { return matches_; }
    Match& match(int index) { return matches_.at(index); }

    /// Returns the index of the match between two players in a stage, if there is one. The players
    /// may be given in either order.
    std::optional<int> find(int stage, PlayerId one, std::optional<PlayerId> another) const;

    /// Returns a copy of the encounter's match, or a new match if there is none, with the
    /// encounter's length.
    Match as_planned(const Encounter& encounter) const;

    /// Returns the index of the encounter's match, adding the match if it is new.
    int add(const Encounter& encounter);

    /// Makes the matches agree with a plan: adds the encounters that are new, gives each planned
    /// match its length, and gives every other match the length 0. Returns the indexes of the
    /// matches that are new or changed.
    std::vector<int> apply(const std::vector<Encounter>& encounters);

    /// Returns how many planned games of a match are unplayed, or 0 if either player has left.
    int open_games(const Match& match) const;

private:
    int next_turn() const;

    std::vector<Match> matches_;
    std::map<std::tuple<int, PlayerId, PlayerId>, int> index_;
};

} // namespace hexarena
