#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/game/record/origin.hpp"
#include "lib/game/rules/move.hpp"
#include "lib/game/rules/rules.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// What a player thought of the move that it made.
struct Evaluation {
    /// Main lines are cut to this many moves.
    static constexpr std::size_t longest_line = 20;

    float win_rate = 0.5;    ///< The mover's chance, from 0 to 1.
    std::int64_t visits = 0; ///< The size of its search, or 0 if that is unknown.
    std::vector<Move> line;  ///< The play that it expected, from its own move on. May be empty.

    bool operator==(const Evaluation&) const = default;
};

/// One entry for each move of a game, or none at all if the game was played without evaluations.
using Evaluations = std::vector<std::optional<Evaluation>>;

/// The win rate, the visits and the line, as in `0.53 4000 c3 d4`; or `-` for no evaluation.
std::string evaluation_text(const std::optional<Evaluation>& evaluation);

/// The inverse of `evaluation_text`. Any other text is no evaluation.
std::optional<Evaluation> parse_evaluation(std::string_view text);

/// The texts of a game's evaluations with commas between them, and the inverse.
std::string evaluations_text(const Evaluations& evaluations);
Evaluations parse_evaluations(std::string_view text);

/// How a game was decided.
enum class Reason : std::uint8_t {
    connection,
    resignation,
    time,
    crash,
    illegal_move,
    protocol,
    forfeit,
    adjudication,
    ruling,
    unknown, ///< Decided, and the source does not say how.
};

/// The name in JSON and in the database, such as `illegal-move`.
std::string_view name_of(Reason reason);
std::optional<Reason> parse_reason(std::string_view name);

/// The end of a decided game.
struct Result {
    Seat winner = Seat::first;
    Reason reason = Reason::unknown;

    bool operator==(const Result&) const = default;
};

/// The winner, or nothing for an undecided game.
inline std::optional<Seat> winner_of(const std::optional<Result>& result) {
    return result ? std::optional(result->winner) : std::nullopt;
}

/// Whether a loss for this reason is a malfunction of the player: `time`, `crash`, `illegal_move`
/// or `protocol`.
bool is_fault(Reason reason);

/// A position that was laid out instead of played, as in a puzzle.
struct Setup {
    PerColour<std::vector<Cell>> stones;
    Colour to_move = Colour::black;

    bool operator==(const Setup&) const = default;
};

/// The `round` of the games that a tuning plays with changing values.
inline constexpr std::string_view tuning_round = "tuning";

/// What ratings need of a game's moves. The hashes are the same in every release.
struct PlayDigest {
    std::uint64_t record = 0; ///< Of the board, moves, event, round, date and name.
    std::uint64_t start = 0;  ///< Of the rules and the opening; see `start_hash`.
    std::int64_t moves = 0;   ///< See `stored_moves_hash`.
    int length = 0;

    bool operator==(const PlayDigest&) const = default;
};

/// Where a game stands in a file.
struct GamePlace {
    std::string file;
    std::int64_t game = 0; ///< Counted from 1.

    bool operator==(const GamePlace&) const = default;
};

/// One game, whatever its source, in piece-swap form: the first seat opens and plays Black.
/// Text is valid UTF-8, and empty when the source does not give it.
struct GameRecord {
    Rules rules;
    PerSeat<std::string> players;
    std::vector<Move> moves;      ///< The main line.
    std::optional<Result> result; ///< Nothing for an unfinished or undecided game.

    std::string event;
    std::string round;
    std::string date; ///< As SGF's `DT`: usually YYYY-MM-DD.
    /// What its source calls the game (SGF's `GN`). It distinguishes two games with the same moves
    /// from one record that is read twice.
    std::string name;

    /// The same text in the two games of an opening pair, and in no other game.
    std::string pair;
    /// How many of the first moves were dictated and not chosen by the players.
    int opening_length = 0;
    /// The thinking time of each move, or empty if the times are unknown.
    std::vector<float> seconds;

    /// The starting position, if it is not the empty board. Sources return such records only on
    /// request.
    std::optional<Setup> setup;

    Evaluations evaluations; ///< What the players thought of their moves.
    /// What a review found, as `turning_points_text` writes it. Empty if there was no review.
    std::string turning_points;

    /// A ruling has left it without a result, whatever its moves show.
    bool is_void = false;
    Origin origin;
    /// Stands for the moves where they are left out, as in a row of our CSV or PGN.
    std::optional<PlayDigest> digest;
    /// Where it stood before it was merged into an archive. It is no part of the game's identity.
    GamePlace source;

    std::optional<Seat> winner() const { return winner_of(result); }

    /// The number of moves, also where a `digest` stands for them.
    std::size_t length() const { return digest ? digest->length : moves.size(); }

    /// Whether it was forfeited before any move. Such a game scores, but is never rated.
    bool is_unplayed_forfeit() const {
        return result && result->reason == Reason::forfeit && length() == 0;
    }

    /// Whether it has a winner and yet says nothing of anybody's play: it is such a forfeit, or it
    /// comes from another program and one of its players never moved. In our own tournaments, a
    /// crash or a loss on time before the first move is a game like any other. A row of results
    /// can be judged only if it has a `digest`.
    bool is_unplayed() const;

    bool operator==(const GameRecord&) const = default;
};

/// The seat of the player whose name was typed, in any letter case. Nothing if it fits neither
/// seat, or both.
std::optional<Seat> seat_of_name(const PerSeat<std::string>& players, std::string_view text);

/// The same, or else the seat that `first` or `second` names.
std::optional<Seat> seat_named(const PerSeat<std::string>& players, std::string_view text);

} // namespace hexarena
