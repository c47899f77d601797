#include "lib/game/record/replay.hpp"

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/game/record/checks.hpp"

namespace hexarena {
namespace {

std::string describe_ending(const Result& ending) {
    if (ending.reason == Reason::connection) {
        return fmt::format("the {} player has connected", name_of(ending.winner));
    }
    return fmt::format("the {} player {}", name_of(other(ending.winner)),
                       ending.reason == Reason::resignation ? "resigned"
                       : ending.reason == Reason::time      ? "ran out of time"
                                                            : "forfeited");
}

} // namespace

void report_ambiguous_result(const Claim& claim, Findings& findings) {
    findings.add(
        checks::ambiguous_result, claim.token.offset,
        fmt::format("after a side swap {} can mean either player; it was read as a win for "
                    "the {} player, who ended with that colour",
                    in_quotes(claim.token.text), name_of(claim.result->winner)));
}

Replay::Replay(GameRecord& record, Findings& findings)
    : rules_(record.rules), board_(rules_.size, rules_.variant.free_sides), record_(&record),
      findings_(&findings) {}

void Replay::set_up(const Placements& placements) {
    std::vector<Cell> covered;
    for (const auto& [cell, stone] : placements) {
        if (!board_.is_empty(cell)) {
            covered.push_back(cell);
        }
    }
    if (!covered.empty()) {
        board_.remove(covered);
    }
    for (const auto& [cell, stone] : placements) {
        if (stone) {
            board_.place(cell, *stone);
        }
    }
    const int stones = board_.stone_count(Colour::black) + board_.stone_count(Colour::white);
    if (ended_in_play_ || (stones == 0 && move_count_ == 0 && !was_set_up_)) {
        return;
    }
    was_set_up_ = turn_is_unknown_ = true;
    may_swap_ = can_use_fast_path_ = false;
    ending_.reset();
    detect_end();
    if (record_ != nullptr) {
        record_->rules.size = board_.size();
        record_->setup =
            Setup{{{board_.cells_of(Colour::black), board_.cells_of(Colour::white)}}, turn_};
        record_->moves.clear();
        recorded_turn_ = turn_;
    }
}

void Replay::set_turn(Colour colour) {
    turn_ = colour;
    turn_is_unknown_ = can_use_fast_path_ = false;
    if (record_ != nullptr && record_->setup && record_->moves.empty()) {
        record_->setup->to_move = recorded_turn_ = colour;
    }
}

bool Replay::play(Colour colour, Move move, Token token) {
    ++move_count_;
    if (turn_is_unknown_) {
        set_turn(colour);
    }
    const auto violation = check_move_ignoring_end(state(), move);
    if (violation) {
        report(*violation, token);
    } else if (colour != turn_ || is_over()) {
        report_order(token);
    }
    const bool was_over = is_over();
    colour = move.is_swap() && !violation ? Colour::white : colour;
    may_swap_ = move_count_ == 1 && move.is_stone() && colour == Colour::black && !was_set_up_;
    turn_ = other(colour);
    if (!violation && move.is_stone()) {
        board_.place(move.cell, colour);
    } else if (!violation && move.is_swap()) {
        board_ = board_.swapped();
    }
    if (!was_over) {
        record_move(colour, move);
        update_after_move();
    }
    return !violation;
}

void Replay::reject(Token token) {
    reject(token, "is not a cell, a swap, a pass or a resignation");
}

void Replay::reject(Token token, std::string_view reason) {
    findings_->add(checks::bad_move, token.offset,
                   fmt::format("{} {}", in_quotes(token.text), reason), ++move_count_);
    has_illegal_move_ = true;
    can_use_fast_path_ = false;
    turn_ = other(turn_);
}

void Replay::concede(Colour loser, Reason reason, Token token) {
    if (!is_over()) {
        ending_ = Result{seat_of(other(loser)), reason};
        ended_in_play_ = true;
        can_use_fast_path_ = false;
    } else if (ending_ && ending_->winner == seat_of(loser) && !has_illegal_move_) {
        findings_->add(checks::result_mismatch, token.offset,
                       fmt::format("the {} player gives up, but {}", name_of(seat_of(loser)),
                                   describe_ending(*ending_)),
                       move_count_ + 1);
    }
}

std::optional<Result> Replay::conclude(const Claim& claim) {
    if (claim.is_draw && !out_of_stones_) {
        findings_->add(checks::draw, claim.token.offset,
                       fmt::format("the result {} is a draw, which cannot occur in Hex",
                                   in_quotes(claim.token.text)));
    }
    std::optional<Result> result = claim.result ? reconcile_result(*claim.result, claim) : ending_;
    if (record_ != nullptr) {
        record_->is_void = record_->is_void && !claim.result;
        result = record_->is_void ? std::nullopt : result;
        record_->result = result;
    }
    return result;
}

void Replay::report(Violation violation, Token token) {
    const Check& kind = violation == Violation::off_board  ? checks::off_board
                        : violation == Violation::occupied ? checks::occupied
                                                           : checks::misplaced_swap;
    std::string message = fmt::format("{} {}", in_quotes(token.text), describe(violation));
    if (violation == Violation::off_board) {
        message += ", which is " + to_string(board_.size());
    }
    findings_->add(kind, token.offset, message, move_count_);
    has_illegal_move_ = true;
}

void Replay::report_order(Token token) {
    if (has_illegal_move_) {
        return;
    }
    if (is_over()) {
        findings_->add(checks::after_end, token.offset,
                       fmt::format("{} is not part of the game, which ended when {}",
                                   in_quotes(token.text),
                                   !ending_ ? "a player had no stone left"
                                   : ending_->reason == Reason::connection ? "a player connected"
                                                                           : "a player gave up"),
                       move_count_);
    } else {
        findings_->add(checks::out_of_turn, token.offset,
                       fmt::format("{} is played out of turn", in_quotes(token.text)), move_count_);
    }
}

void Replay::record_move(Colour colour, Move move) {
    if (record_ == nullptr) {
        return;
    }
    if (colour != recorded_turn_) {
        record_->moves.push_back(Move::pass());
    }
    record_->moves.push_back(move);
    recorded_turn_ = other(colour);
}

void Replay::update_after_move() {
    detect_end();
    ended_in_play_ = is_over();
    can_use_fast_path_ = !is_over() && !may_swap_ && !rules_.variant.stones;
}

void Replay::detect_end() {
    if (const auto winner = board_.winner()) {
        ending_ = Result{seat_of(*winner), Reason::connection};
    }
    out_of_stones_ = !ending_ && is_out_of_stones(state());
}

std::optional<Result> Replay::reconcile_result(const Result& claimed, const Claim& claim) {
    // An arbiter may overrule the board.
    if (has_illegal_move_ || claimed.reason == Reason::ruling) {
        return claimed;
    }
    const auto contradict = [&](std::string_view fact) {
        findings_->add(checks::result_mismatch, claim.token.offset,
                       fmt::format("the result {} gives the game to the {} player, but {}",
                                   in_quotes(claim.token.text), name_of(claimed.winner), fact));
    };
    if (!ending_) {
        if (out_of_stones_) {
            contradict("the stones ran out and left it undecided");
        } else if (claimed.reason == Reason::connection) {
            contradict("the connection that it claims is not on the board");
        }
        return claimed;
    }
    if (claimed.winner != ending_->winner && !claim.is_ambiguous) {
        contradict(describe_ending(*ending_));
        return Result{claimed.winner, ending_->reason};
    }
    const bool says_why = ending_->reason == Reason::forfeit && claimed.reason != Reason::unknown &&
                          claimed.reason != Reason::connection;
    return Result{ending_->winner, says_why ? claimed.reason : ending_->reason};
}

std::optional<Result> validate_record(const GameRecord& record, Findings& findings) {
    GameRecord replayed{.rules = record.rules};
    Replay replay(replayed, findings);
    if (record.setup) {
        Placements placements;
        for (const Colour colour : both_colours) {
            for (const Cell cell : record.setup->stones[colour]) {
                placements[cell] = colour;
            }
        }
        replay.set_up(placements);
        replay.set_turn(record.setup->to_move);
    }
    for (const Move move : record.moves) {
        // Only a finding needs the move's name.
        if (move.is_stone() && !replay.is_decided() && !record.rules.variant.stones &&
            !check_stone(replay.board(), move.cell)) {
            replay.place(replay.turn(), move.cell, {});
        } else {
            replay.play(replay.turn(), move, {to_string(move)});
        }
    }
    return replay.conclude(
        {.result = record.result, .token = {record.result ? name_of(record.result->winner) : ""}});
}

} // namespace hexarena
