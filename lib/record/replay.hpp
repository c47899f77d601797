#pragma once

#include <map>
#include <optional>

#include "lib/hex/game.hpp"
#include "lib/messages/findings.hpp"
#include "lib/record/game_record.hpp"

namespace hexarena {

using Placements = std::map<Cell, std::optional<Colour>>;

/// What a record says of its own result.
struct Claim {
    std::optional<Result> result;
    bool is_draw = false;
    /// The wording leaves open who is meant, so nothing can contradict it.
    bool is_ambiguous = false;
    Token token;
};

/// Judges one line of a record, in piece-swap form, and reports what is wrong with it.
///
/// Unlike `Game` it follows whatever people write: set-up stones, colours out of turn and play
/// after the end. The record that it fills is one that alternates and stops at the end: a skipped
/// turn becomes a pass, and a later set-up replaces all that went before.
class Replay {
public:
    /// Fills the moves, set-up and result of `record`, under its rules.
    Replay(GameRecord& record, Findings& findings);

    /// For a copy that follows a variation, which is judged but not recorded.
    void stop_recording() { record_ = nullptr; }

    const Board& board() const { return board_; }
    Colour turn() const { return turn_; }
    int move_count() const { return move_count_; }

    /// Puts a stone, or none, on cells of the board, whatever stood there.
    void set_up(const Placements& placements);
    void set_turn(Colour colour);

    /// Returns whether the move was legal.
    bool play(Colour colour, Move move, Token token);

    /// As `play` for a stone, with a short way for one that is in order.
    [[gnu::always_inline]] void place(Colour colour, Cell cell, Token token) {
        if (colour != turn_ || !is_routine_ || !board_.size().contains(cell) ||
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
            judge_move();
        }
    }

    /// Reports a word that stands where a move should.
    void reject(Token token);

    /// A resignation or a forfeit by `loser`.
    void concede(Colour loser, Reason reason, Token token);

    /// Ends the line, and weighs the claim against what was played.
    std::optional<Result> conclude(const Claim& claim);

    /// Whether the board or a concession has decided the game.
    bool is_decided() const { return ending_.has_value(); }

private:
    bool is_over() const { return ending_ || out_of_stones_; }
    GameState state() const { return {rules_, board_, turn_, may_swap_}; }
    void report(Violation violation, Token token);
    void note_order(Token token);
    void record_move(Colour colour, Move move);
    void judge_board();
    void judge_move();
    std::optional<Result> weigh(const Result& claimed, const Claim& claim);

    Rules rules_;
    Board board_;
    GameRecord* record_; ///< Null in a variation.
    Findings* findings_;
    Colour turn_ = Colour::black;
    Colour recorded_turn_ = Colour::black;
    int move_count_ = 0;
    std::optional<Result> ending_;
    /// The last thing was a move that left the game open, and no stones need counting.
    bool is_routine_ = false;
    bool turn_is_open_ = false; ///< After a set-up that did not say who moves.
    bool ended_in_play_ = false;
    bool out_of_stones_ = false;
    bool may_swap_ = false;
    bool was_set_up_ = false;
    bool is_spoilt_ = false; ///< After an illegal move the board proves nothing.
};

/// Checks a record that no text stands behind, such as a stored game.
void validate_record(const GameRecord& record, Findings& findings);

} // namespace hexarena
