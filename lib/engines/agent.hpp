#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lib/base/os/temporary_folder.hpp"
#include "lib/engines/agent_process.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/game/rules/game.hpp"

namespace hexarena {

/// An engine of any protocol but GTP. Such programs play one game, or one move, and are told their
/// colour as they start. So this class starts a process when it is needed, off the clock, ends it
/// with the game, and keeps the account of all of them. A subclass only translates, and is
/// shown no swap if the engine does not know one.
class Agent : public RunningEngine {
public:
    explicit Agent(EngineStart start) : start_(std::move(start)) {}

    void prepare(const Rules& rules, const TimeControl& control) final;
    Choice choose(const Turn& turn) final;
    void see_end(const Game& game) final;
    std::vector<std::string> try_out(const Rules& rules, const TimeControl& time) override;

    const EngineSpec& spec() const final { return start_.spec; }
    EngineIdentity identity() const override { return {.dialect = start_.spec.protocol}; }
    std::string error_tail() final;
    void forget_errors() final;
    std::string stray_text() const final { return stray_text_; }
    std::optional<ResourceUse> take_usage() final;
    double processors_wanted() final;
    bool follows_passes() const override { return false; }
    void begin_to_quit() final { await_end(Seconds(0)); }
    bool await_end(Seconds grace) final;

    /// The stone on the cell that `answer` names. Throws `PlayerFault` if it names none of `size`.
    static Move stone_named(std::optional<Cell> cell, std::string_view answer, BoardSize size);

protected:
    /// Does what can be done before the agent's seat is known. By default that is nothing.
    virtual void get_ready() {}

    /// Asks for a move. It first starts the program, unless `is_running()`.
    virtual Choice ask(const Turn& turn) = 0;

    /// Tells a running program that the game is over. Failures are ignored.
    virtual void tell_end(const Game& /*game*/) {}

    /// Whether a process can play more than one game.
    virtual bool outlives_game() const { return false; }

    /// The entry's launch with a new `{seed}`, to be amended and passed to `start_process`.
    Launch next_launch();

    /// Ends any process, and names an empty folder for the next in `HEXARENA_SCRATCH`, where
    /// hexarena_host/course_root.py looks. In a sandbox the folder is yet to be made.
    void lend_scratch_folder(Launch& launch);

    AgentProcess& start_process(const Launch& launch);
    void end_process();
    bool is_running() const { return process_.has_value(); }
    AgentProcess& process() { return *process_; }

    /// The deadline of the move that is being asked for, whose time counts from now.
    Deadline start_clock(Seconds limit) const;

    /// Sends a request and returns the line that answers it, with the time that this took. If the
    /// process has not been sent anything yet, the time starts when it reads the request.
    std::pair<std::string, Seconds> exchange(std::string_view request, Seconds limit);

    /// Records text that the agent wrote outside its protocol.
    void note_stray_text(std::string_view line);

    [[noreturn]] static void fail_as_no_move(std::string_view answer);

    const Protocol& protocol() const { return start_.protocol; }
    const Cancellation* cancellation() const { return start_.cancellation; }
    const Rules& rules() const { return rules_; }
    std::uint64_t seed() const { return seed_; }

    /// How many of the game's moves the agent knows, including its own last one; 0 before its
    /// first turn.
    std::size_t moves_known() const { return moves_known_; }

private:
    void begin_game();
    Choice ask_awake(const Turn& turn);
    std::optional<std::string> fault_of_first_move(const Rules& rules, const TimeControl& time,
                                                   Seconds limit);

    EngineStart start_;
    Rules rules_;
    std::uint64_t seed_ = 0;
    int starts_ = 0;
    std::size_t moves_known_ = 0;
    bool hides_swap_ = false;                ///< It is playing a game that began anew after a swap.
    bool has_met_swap_ = false;              ///< In the present game.
    std::optional<TemporaryFolder> scratch_; ///< Outlives the process.
    std::optional<AgentProcess> process_;
    std::function<void()> on_clock_start_; ///< Of the last turn.
    bool has_been_asked_ = false;          ///< Of the present process.

    std::string earlier_errors_; ///< Of processes that have ended.
    ResourceUse earlier_usage_;
    double earlier_processors_wanted_ = 0;
    Seconds reported_time_{};
    std::string stray_text_;
};

/// A game as a protocol with a side swap shows it: the first stone stays where it is, and the
/// players exchange colours. For a protocol without a swap it is also the ordinary game, with the
/// seats exchanged, that has the same position.
struct SideSwapView {
    explicit SideSwapView(const Game& game);

    SwapForm form; ///< Translates cells and colours between this view and the game.
    Board board;
    std::vector<Move> moves;
    Colour to_move;

    /// The moves without the swap. They alternate, with Black's first.
    std::vector<Cell> stones() const;

    /// The colour that the player to move had before any swap.
    Colour first_colour() const { return translated(to_move, form); }

    /// A move of this view as a move of the game.
    Move in_game(Move move) const {
        return move.is_stone() ? Move::stone(translated(move.cell, form)) : move;
    }
};

/// Reads "ROW,COLUMN", counted from 0, with another `separator` if need be. The cell may lie off
/// the board.
std::optional<Cell> parse_row_and_column(std::string_view text, char separator = ',');

/// The board's rows, each with a mark for every cell. `marks` has Black's, White's and that of an
/// empty cell.
std::vector<std::string> rows_of(const Board& board, std::string_view marks);

} // namespace hexarena
