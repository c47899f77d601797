#pragma once

#include "lib/engine/gtp/client.hpp"
#include "lib/engine/running_engine.hpp"
#include "lib/hex/side.hpp"
#include "lib/os/deadline.hpp"
#include "lib/play/player.hpp"
#include "lib/values/engine_entry.hpp"

namespace hexarena {

/// A GTP engine as a `Player`. It translates between our games, which are in piece-swap form, and
/// the board as the engine believes it to be. After a `PlayerFault` the engine should be dropped.
class Engine final : public RunningEngine {
public:
    /// `transcript`, if any, must outlive the engine. Nothing is said before `greet`.
    Engine(std::unique_ptr<Channel> channel, EngineSpec spec, Transcript* transcript = nullptr);

    /// Starts the program, with `seed` in its command. Throws as `Process` does.
    Engine(const EngineSpec& spec, std::uint64_t seed, const Cancellation* cancellation = nullptr,
           Transcript* transcript = nullptr);

    /// Learns who the engine is and sets it up. The first `prepare` does this if nobody has.
    void greet(const TimeControl& control = {});

    void prepare(const Rules& rules, const TimeControl& control) override;
    Choice choose(const Turn& turn) override;

    std::vector<std::string> try_out(const Rules& rules, const TimeControl& time) override;
    const EngineSpec& spec() const override { return spec_; }
    EngineIdentity identity() const override {
        return {greeting_.name, greeting_.version, dialect_.name};
    }
    std::string error_tail() override { return client_.error_tail(); }
    std::string stray_text() const override { return client_.stray_text(); }
    void begin_to_quit() override { client_.begin_to_quit(); }
    bool await_end(Seconds grace) override { return client_.await_end(grace); }

    const EngineGreeting& greeting() const { return greeting_; }
    const Dialect& dialect() const { return dialect_; }
    GtpClient& client() { return client_; }

    /// For commands of the caller's own: tells the engine those moves of `game` that it lacks.
    void catch_up(const Game& game);

    /// One of our colours, as the engine has it after `catch_up`; and the other way round.
    Colour translate(Colour colour) const { return translated(colour, form_); }

    /// One of the engine's moves in `game`, as ours. Nothing if the word is no move.
    std::optional<Move> read_move(std::string_view word, const Game& game) const;

private:
    using Commands = std::vector<std::string>;

    struct Answer {
        std::string word;
        Seconds spent;
    };

    Answer ask_for_move(Commands commands, const Turn& turn);
    std::string move_among_lines(const std::string& reply, const Game& game);
    Commands commands_to_name_swap(Cell opening, const std::string& word);

    void add_empty_board(Commands& commands, BoardSize size);
    void add_swap(Commands& commands, Cell opening);
    void add_stone(Commands& commands, Colour colour, Cell cell) const;
    Commands commands_to_catch_up(const Game& game);
    void note_own_move(Move move, std::string_view word);
    void adopt_swap(SwapForm form);
    void require_off_clock(const Commands& commands, Seconds limit);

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
};

} // namespace hexarena
