#include "lib/engines/gtp/probe.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lib/base/messages/phrases.hpp"
#include "lib/base/process/spawn.hpp"
#include "lib/engines/gtp/board_and_clock_commands.hpp"
#include "lib/engines/gtp/client.hpp"
#include "lib/engines/gtp/engine.hpp"

namespace hexarena {
namespace {

/// The clock is short, so that checking an engine that uses its time is quick.
constexpr TimeControl probe_clock{.byoyomi = Seconds(1)};

class EngineProbe {
public:
    explicit EngineProbe(EngineSpec spec) : spec_(std::move(spec)) {}

    ProbeReport run(std::optional<BoardSize> board) {
        greet();
        try_sizes();
        if (board || !report_.sizes.empty()) {
            rules_.size = board.value_or(board_for(report_));
            attempt([this] { try_swap(); });
            attempt([this] { try_clock(); });
            attempt([this] { try_conformance(); });
        } else {
            report_.faults.emplace_back("It cannot play on any of the boards that were tried.");
        }
        return report_;
    }

private:
    Engine& engine() {
        if (!engine_) {
            engine_.emplace(spec_, 1).greet(probe_clock);
        }
        return *engine_;
    }

    void attempt(const std::function<void()>& trial) {
        try {
            trial();
        } catch (const PlayerFault& fault) {
            const std::string text = fmt::format("It {}.", fault.what());
            if (std::ranges::count(report_.faults, text) == 0) {
                report_.faults.push_back(text);
            }
            engine_.reset();
        }
    }

    /// For a question whose failure would cost no game, as on a board that is not the event's.
    bool tolerate(const std::function<bool()>& question) {
        try {
            return question();
        } catch (const PlayerFault& fault) {
            report_.remarks.push_back(fmt::format("It {}.", fault.what()));
            engine_.reset();
            return false;
        }
    }

    bool accepts(const std::string& command) {
        Deadline deadline(spec_.start_timeout);
        return engine().client().ask(command, deadline).kind == gtp::Reply::Kind::success;
    }

    void greet() {
        const Deadline stopwatch(forever);
        try {
            engine();
        } catch (const PlayerFault& fault) {
            throw SilentEngine(fmt::format("The engine {}.{}", fault.what(),
                                           describe_error_tail(engine_->client().error_tail())));
        }
        report_ = {spec_.launch.arguments.front(), engine_->greeting(), engine_->dialect().name,
                   stopwatch.elapsed()};
        if (const std::string& banner = engine_->client().banner(); !banner.empty()) {
            report_.remarks.push_back(
                fmt::format("It writes {} before its first reply.", quote_engine(banner)));
        }
        if (report_.greeting.commands.empty()) {
            report_.remarks.emplace_back("It does not answer list_commands.");
        }
    }

    void try_sizes() {
        const std::vector<BoardSize> sizes{{3, 3},   {5, 5},   {7, 7},   {9, 9},
                                           {11, 11}, {13, 13}, {14, 14}, {19, 19},
                                           {26, 26}, {63, 63}, {7, 5}};
        for (const BoardSize size : sizes) {
            const bool fits = tolerate([&] { return engine().accepts_board(size); });
            (fits ? report_.sizes : report_.refused_sizes).push_back(size);
        }
    }

    std::optional<Move> reply_to(const std::vector<Move>& moves) {
        const Game game(rules_, moves);
        engine().prepare(rules_, probe_clock);
        const auto move = engine().choose({game, Clock(probe_clock), spec_.start_timeout}).move;
        if (const auto violation = move ? game.check(*move) : std::nullopt) {
            throw PlayerFault(
                Reason::illegal_move,
                fmt::format("played {}, which {}", to_string(*move), describe(*violation)));
        }
        if (move && move->is_pass()) {
            throw PlayerFault(Reason::illegal_move, "passed in the opening");
        }
        return move;
    }

    void try_swap() {
        report_.swaps = reply_to({Move::stone({rules_.size.columns / 2, rules_.size.rows / 2})}) ==
                        Move::swap();
        report_.faces_swap = false;
        report_.faces_swap = reply_to({Move::stone({1, 0}), Move::swap()}).has_value();
    }

    void try_clock() {
        const TimeControl control{.main = Seconds(60), .increment = Seconds(1)};
        const ClockStyle style = engine().dialect().clock;
        std::vector<std::string> commands = commands_to_set_clock(style, report_.greeting, control);
        if (const auto tell =
                command_to_tell_time(style, report_.greeting, Clock(control), Colour::black)) {
            commands.push_back(*tell);
        }
        engine().prepare(rules_, {});
        Deadline deadline(spec_.start_timeout);
        engine().client().require(commands, false, deadline);
        report_.clock_commands = commands;
    }

    void try_conformance() {
        engine().prepare(rules_, {});
        const std::string stone = to_vertex({0, 0}, engine().dialect().grid, rules_.size);
        const auto play = [&](Colour colour) {
            return accepts(
                fmt::format("play {} {}", gtp_letter(engine().translate(colour)), stone));
        };
        if (!engine().dialect().swaps_by_cell &&
            tolerate([&] { return play(Colour::black) && play(Colour::white); })) {
            report_.remarks.emplace_back("It accepts a stone on an occupied cell.");
        }
        // An engine that is written for HexGui alone gives no reply to such a command.
        if (!engine().dialect().boardsize_clears &&
            tolerate([&] { return accepts("hexarena-no-such-command"); })) {
            report_.remarks.emplace_back("It reports success for a command that does not exist.");
        }
        if (const GtpClient& client = engine().client(); client.stray_text() != client.banner()) {
            report_.remarks.push_back(
                fmt::format("It writes {} on standard output, which is not a reply and is ignored.",
                            quote_engine(client.stray_text())));
        }
        if (!engine().quit()) {
            report_.remarks.emplace_back(
                "It does not end within a second of quit, and so is killed.");
        }
    }

    EngineSpec spec_;
    std::optional<Engine> engine_;
    Rules rules_;
    ProbeReport report_;
};

} // namespace

BoardSize board_for(const ProbeReport& report) {
    const BoardSize usual;
    return report.sizes.empty() || std::ranges::count(report.sizes, usual) > 0
               ? usual
               : *std::ranges::max_element(report.sizes);
}

ProbeReport probe_engine(const EngineSpec& spec, std::optional<BoardSize> board) {
    try {
        return EngineProbe(spec).run(board);
    } catch (const UnrunnableProgram& error) {
        throw UsageError(error.what());
    }
}

} // namespace hexarena
