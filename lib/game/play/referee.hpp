#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "lib/game/play/player.hpp"

namespace hexarena {

/// What a pass does.
enum class PassPolicy : std::uint8_t {
    illegal, ///< It loses, as an illegal move.
    resign,  ///< It loses, as a resignation.
    allow,   ///< The turn passes; two passes in a row end the game undecided.
};

/// The words for the policies, in the order of the enumerators.
std::vector<std::string> pass_policy_names();
std::string name_of(PassPolicy policy);
std::optional<PassPolicy> parse_pass_policy(std::string_view name);

/// The terms of one game.
struct GameTerms {
    /// The time limit for one move of a player with neither a clock nor a `move_timeout`.
    static constexpr Seconds default_move_timeout{600};

    Rules rules;
    std::vector<Move> opening; ///< Legal moves that are played before the players choose any.
    PerSeat<TimeControl> time;
    PerSeat<std::optional<Seconds>> move_timeout;
    Seconds margin{0.1}; ///< How far a clock may be overstepped.
    PassPolicy pass = PassPolicy::illegal;
    bool evaluations = false; ///< Whether the players are asked what they think of their moves.

    bool operator==(const GameTerms&) const = default;
};

/// Time that the director has given to a player, or with a negative span taken away.
struct ClockCorrection {
    std::size_t moves = 0; ///< How many had been played.
    Seat seat = Seat::first;
    Seconds added{};

    bool operator==(const ClockCorrection&) const = default;
};

/// The director's order to change a clock.
struct ClockOrder {
    Seconds seconds{};
    bool is_new_main_time = false; ///< Otherwise the seconds are added to the main time.
};

/// What has happened in a game. If it is not over, this and its terms are enough to go on with it.
struct PlayedGame {
    std::vector<Move> moves;      ///< Includes the opening.
    std::vector<float> seconds;   ///< One for each move.
    std::optional<Result> result; ///< Nothing if it is not over, or ended undecided.
    /// After a fault, its description, worded to follow the loser's name. In an undecided game, why
    /// nobody won.
    std::string detail;
    Evaluations evaluations;
    Seconds thinking{}; ///< What has been spent on the next move; zero once the game is over.
    FaultKind fault = FaultKind::other;       ///< Of the fault that ended it. This is not stored.
    std::vector<ClockCorrection> corrections; ///< In the order in which they were made.
    /// The director has ordered that it goes on from its moves, so it never begins again.
    bool is_directed = false;

    /// A game in which only the opening has been played.
    static PlayedGame at_start_of(const GameTerms& terms);

    /// Adds a move. `spent` is its whole time, with `thinking` included.
    void add(Move move, Seconds spent, const std::optional<Evaluation>& evaluation);

    /// Both clocks after the last move, without `thinking`.
    PerSeat<Clock> clocks(const GameTerms& terms) const;

    /// What each clock shows, with `thinking`. Nothing for a player without one.
    PerSeat<std::optional<Seconds>> shown_clocks(const GameTerms& terms) const;

    /// The most that the next move may still take.
    Seconds time_for_move(const GameTerms& terms) const;

    /// Keeps only the part of `thinking` that stays spent when the move is begun again.
    void restart_move(const GameTerms& terms);

    /// Throws `UsageError` if the seat has no clock, or would have less than no time.
    void correct_clock(const GameTerms& terms, Seat seat, ClockOrder order);

    /// The game as it stood after its first `count` moves, with the clocks of that moment.
    PlayedGame after_move(std::size_t count) const;

    bool operator==(const PlayedGame&) const = default;
};

/// Follows a game as it is refereed. It is called on the referee's thread.
class GameWatcher {
public:
    virtual ~GameWatcher() = default;

    /// A player is about to be asked for a move. No clock runs, so this may wait, or throw to
    /// abandon the game.
    virtual void before_turn() = 0;
    /// `limit` is that of the turn.
    virtual void on_clock_start(Seconds limit) = 0;
    /// All that have been made in this game. More may come at any moment.
    virtual std::vector<ClockCorrection> corrections() = 0;
    /// Has the arguments of `PlayedGame::add`.
    virtual void on_move(Move move, Seconds spent, const std::optional<Evaluation>& evaluation) = 0;
};

/// A player failed at its first turn in a game that was taken up from saved moves. The position
/// that it was set to may be the cause, so it has not lost.
class CannotResume : public Error {
public:
    CannotResume(Seat seat, const std::string& cause) : Error(cause), seat_(seat) {}

    Seat seat() const { return seat_; }

private:
    Seat seat_;
};

/// Is thrown by `Player::choose` to be asked for the same move again.
struct MoveBegunAgain : std::exception {
    explicit MoveBegunAgain(Seconds spent) : thinking(spent) {}

    Seconds thinking; ///< What stays spent on the move.
};

bool ends_with_two_passes(const Game& game);

/// Returns the winner of an unfinished game, or nothing to let it continue. The time that it takes
/// counts against neither clock.
using Adjudication = std::function<std::optional<Seat>(const Game&)>;

/// An `Adjudication` that is also told how long the last move took: zero for a move of the opening.
using TimedAdjudication = std::function<std::optional<Seat>(const Game&, Seconds last_move)>;

/// Plays a game between prepared players. Legality and the winner are judged by `Game` alone.
PlayedGame referee_game(const GameTerms& terms, PerSeat<Player*> players,
                        const Adjudication& adjudicate = {});

/// The same, from `saved` if that is given, and with a `watcher` unless it is null. Throws
/// `CannotResume`.
PlayedGame referee_game(const GameTerms& terms, PerSeat<Player*> players,
                        const TimedAdjudication& adjudicate, const std::optional<PlayedGame>& saved,
                        GameWatcher* watcher);

} // namespace hexarena
