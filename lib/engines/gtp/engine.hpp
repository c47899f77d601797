#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/os/deadline.hpp"
#include "lib/engines/entry/engine_entry.hpp"
#include "lib/engines/gtp/client.hpp"
#include "lib/engines/gtp/mohex_pace.hpp"
#include "lib/engines/gtp/search_reports.hpp"
#include "lib/engines/protocols.hpp"
#include "lib/engines/running_engine.hpp"
#include "lib/game/play/player.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// A GTP engine as a `Player`. It translates between our games, which are in piece-swap form, and
/// the board as the engine believes it to be. It cannot be used after a `PlayerFault`.
class Engine final : public RunningEngine {
public:
    /// `transcript`, if any, must outlive the engine. No command is sent before `greet`.
    Engine(std::unique_ptr<Channel> channel, EngineSpec spec, Transcript* transcript = nullptr);

    /// Starts the program, with `seed` in its command. Throws as `Process` does.
    Engine(const EngineSpec& spec, std::uint64_t seed);

    /// Asks for the engine's name, version and commands, chooses its dialect, and sends its set-up
    /// commands. The first `prepare` calls this unless the caller has. Throws `PlayerFault`.
    void greet(const TimeControl& control = {});

    void prepare(const Rules& rules, const TimeControl& control) override;
    Choice choose(const Turn& turn) override;

    std::vector<std::string> try_out(const Rules& rules, const TimeControl& time) override;
    void change_setup(const std::vector<std::string>& setup) override;
    const EngineSpec& spec() const override { return spec_; }
    EngineIdentity identity() const override {
        return {greeting_.name, greeting_.version, dialect_.name};
    }
    std::string error_tail() override { return client_.error_tail(); }
    std::string stray_text() const override { return client_.stray_text(); }
    void forget_errors() override { client_.channel().forget_errors(); }
    std::optional<ResourceUse> take_usage() override;
    double processors_wanted() override { return client_.channel().processors_wanted(); }
    bool follows_passes() const override {
        return dialect_.swap != SwapHabit::exchange && !dialect_.swaps_by_cell && own_game_.empty();
    }
    void begin_to_quit() override { client_.begin_to_quit(); }
    bool await_end(Seconds grace) override { return client_.await_end(grace); }

    const EngineGreeting& greeting() const { return greeting_; }
    const Dialect& dialect() const { return dialect_; }
    GtpClient& client() { return client_; }

    /// Sends the moves of `game` that the engine does not have yet, so that the caller can then
    /// send commands of its own about the position.
    void catch_up(const Game& game);

    /// Whether it takes an empty board of this size, and a stone in the far corner.
    bool accepts_board(BoardSize size);

    /// Converts one of our colours to the engine's, or back. They differ after a side swap, and for
    /// an engine that calls the first player White. Valid after `catch_up`.
    Colour translate(Colour colour) const {
        return translated(dialect_.white_first ? other(colour) : colour, form_);
    }

    /// Whether a word that it has answered gives up the game.
    bool is_resignation(std::string_view word) const;

    /// Converts a move that the engine names in `game` to our form. Returns nothing if the word is
    /// not a move.
    std::optional<Move> read_move(std::string_view word, const Game& game) const;

    /// The `kata-genmove_analyze` that asks for a move of this colour, in the engine's terms.
    std::string analysis_command(Colour colour) const;

    /// Reads its reply to `kata-genmove_analyze` in `game`, with the mover's win rate.
    std::optional<SearchReport> read_kata_analysis(std::string_view text, std::string_view vertex,
                                                   const Game& game) const;

private:
    using Commands = std::vector<std::string>;

    struct Answer {
        std::string word;
        Seconds spent;
        std::string analysis; ///< The whole reply, if the move was asked for with its analysis.
        std::string mohex_statistics;
    };

    void try_board();
    std::optional<std::string> unspoken_obstacle_to(BoardSize size);
    bool replays_swaps() const;
    Answer ask_for_move(Commands commands, const Turn& turn);
    std::string hear_of_mohex_search();
    std::optional<SearchReport> report_on(const Answer& answer, const Game& game);
    Evaluation evaluation_in(const SearchReport& report, const Game& game) const;
    void throw_deferred_fault() const;
    std::string move_among_lines(const std::string& reply, const Game& game);
    Commands commands_to_name_swap(Cell opening, const std::string& word);

    void add_empty_board(Commands& commands, BoardSize size);
    void add_swap(Commands& commands, Cell opening);
    void add_stone(Commands& commands, Colour colour, Cell cell) const;
    Commands commands_to_catch_up(const Game& game);
    void note_own_move(Move move, std::string_view word);
    std::string as_worded(const std::string& command);
    void adopt_swap(SwapForm form);
    void require_off_clock(const Commands& commands, Seconds limit);
    std::string ask_off_clock(const std::string& command);
    std::string ask_after_move(const std::string& command);

    EngineSpec spec_;
    GtpClient client_;
    bool greeted_ = false;
    EngineGreeting greeting_;
    Dialect dialect_;

    Rules rules_;
    TimeControl control_;
    std::optional<BoardSize> size_; ///< Of the engine's board, which a piece swap reflects.
    SwapForm form_ = SwapForm::pieces;
    std::size_t moves_known_ = 0;
    bool has_tried_board_ = false;
    bool names_actions_ = false; ///< It writes c2 as `x(2,1)`, as an older OpenSpiel does.

    std::optional<Colour> kata_perspective_; ///< Whose win rate it reports, if not the mover's.
    std::string own_game_;                   ///< The one that OpenSpiel was started with.
    std::optional<MohexPace> mohex_pace_;
    std::string last_mohex_statistics_;
    std::optional<PlayerFault> deferred_fault_; ///< It came after a move, which still counts.

    Seconds reported_time_{};
    std::chrono::steady_clock::time_point last_measured_;
};

} // namespace hexarena
