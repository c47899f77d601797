#pragma once

#include <map>
#include <optional>

#include "lib/base/messages/findings.hpp"
#include "lib/game/record/game_record.hpp"
#include "lib/game/rules/game.hpp"

namespace hexarena {

/// The new content of some cells: a stone, or nothing to empty the cell.
using Placements = std::map<Cell, std::optional<Colour>>;

/// The result that a record states, which may contradict its moves.
struct Claim {
    std::optional<Result> result;
    bool is_draw = false;
    /// The wording leaves open who is meant, so nothing can contradict it.
    bool is_ambiguous = false;
    Token token;
};

/// Warns that only this claim gives the winner, as a colour after a side swap.
void report_ambiguous_result(const Claim& claim, Findings& findings);

/// Replays one line of a record, in piece-swap form, and reports what is wrong with it.
///
/// Unlike `Game` it follows whatever people write: set-up stones, colours out of turn and play
/// after the end. In the record that it fills, the colours alternate and play stops at the end: a
/// skipped turn becomes a pass, and a later set-up replaces all that went before.
class Replay {
public:
    /// Fills the moves, set-up and result of `record`, under its rules.
    Replay(GameRecord& record, Findings& findings);

    /// Call this on a copy that follows a variation, which is checked but not recorded.
    void stop_recording() { record_ = nullptr; }

    const Board& board() const { return board_; }
    Colour turn() const { return turn_; }
    int move_count() const { return move_count_; }

    /// Applies set-up stones, replacing whatever the cells held. The cells must be on the board.
    void set_up(const Placements& placements);
    void set_turn(Colour colour);

    /// Plays a move, or reports why it is illegal. Returns whether it was legal.
    bool play(Colour colour, Move move, Token token);

    /// As `play` for a stone, with a fast path for a legal stone that is played in turn.
    [[gnu::always_inline]] void place(Colour colour, Cell cell, Token token) {
        if (colour != turn_ || !can_use_fast_path_ || !board_.size().contains(cell) ||
            !board_.is_empty(cell)) {
            play(colour, Move::stone(cell), token);
            return;
        }
        ++move_count_;
        board_.place(cell, colour);
        turn_ = recorded_turn_ = other(colour);
        if (record_ != nullptr) {
            Move& move = record_->moves.emplace_back();
            move.kind = Move::Kind::stone;
            move.cell = cell;
        }
        if (board_.winner()) {
            update_after_move();
        }
    }

    /// Reports a word that is in the place of a move but is not one.
    void reject(Token token);

    /// Reports the same with a `reason` of the caller's, which is to follow the word.
    void reject(Token token, std::string_view reason);

    /// Ends the game by a resignation or a forfeit of `loser`.
    void concede(Colour loser, Reason reason, Token token);

    /// Ends the line, checks the stated result against the moves, and returns the game's result.
    /// A record that `is_void` gets none, unless one is stated.
    std::optional<Result> conclude(const Claim& claim);

    /// Whether the board or a concession has decided the game.
    bool is_decided() const { return ending_.has_value(); }

private:
    bool is_over() const { return ending_ || out_of_stones_; }
    GameState state() const { return {rules_, board_, turn_, may_swap_}; }
    void report(Violation violation, Token token);
    void report_order(Token token);
    void record_move(Colour colour, Move move);
    void detect_end();
    void update_after_move();
    std::optional<Result> reconcile_result(const Result& claimed, const Claim& claim);

    Rules rules_;
    Board board_;
    GameRecord* record_; ///< Null in a variation.
    Findings* findings_;
    Colour turn_ = Colour::black;
    Colour recorded_turn_ = Colour::black;
    int move_count_ = 0;
    std::optional<Result> ending_;
    /// Whether `place` may take its fast path: the last event was a move that left the game open,
    /// no swap can follow, and the stones are not limited.
    bool can_use_fast_path_ = false;
    bool turn_is_unknown_ = false; ///< A set-up did not say who moves next.
    bool ended_in_play_ = false;
    bool out_of_stones_ = false;
    bool may_swap_ = false;
    bool was_set_up_ = false;
    /// After an illegal move the board is no evidence against the stated result.
    bool has_illegal_move_ = false;
};

/// Checks the moves and result of a record that was not read from text, such as a stored game.
/// Returns the result that both together give.
std::optional<Result> validate_record(const GameRecord& record, Findings& findings);

} // namespace hexarena
