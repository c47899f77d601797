#include "lib/engines/gtp/advice.hpp"

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/engines/gtp/board_and_clock_commands.hpp"

namespace hexarena {
namespace {

constexpr std::string_view solver_limit_command = "param_dfpn timelimit";

} // namespace

Advisor::Advisor(Engine& engine, Seconds timeout) : engine_(engine), timeout_(timeout) {}

Advice Advisor::advise(const Game& game, bool solve) {
    if (!std::exchange(is_board_in_sync_, true)) {
        engine_.prepare(game.rules(), {});
    }
    engine_.catch_up(game);
    const EngineGreeting& greeting = engine_.greeting();
    const std::string colour{' ', gtp_letter(engine_.translate(game.colour_to_move()))};
    // Assessments and solvers do not take the swap into account.
    const bool swap_lies_ahead = game.rules().allows_swap() && game.moves().size() < 2;

    if (greeting.knows("hexarena-assess") && !swap_lies_ahead) {
        const std::string text = require_command("hexarena-assess" + colour);
        return {read_advised_move(word_after("move", text), game),
                read_win_rate(word_after("winrate", text)),
                read_winner(word_after("winner", text))};
    }
    if (greeting.knows("kata-genmove_analyze")) {
        is_board_in_sync_ = false;
        const std::string text =
            require_command(engine_.analysis_command(engine_.translate(game.colour_to_move())));
        const std::string_view vertex = word_after("play", text);
        const auto report = engine_.read_kata_analysis(text, vertex, game);
        return {read_advised_move(vertex, game),
                report ? std::optional(report->win_rate) : std::nullopt};
    }
    is_board_in_sync_ = greeting.knows("reg_genmove");
    const std::string vertex =
        require_command((is_board_in_sync_ ? "reg_genmove" : "genmove") + colour);
    Advice advice{read_advised_move(vertex, game)};
    if (is_board_in_sync_ && greeting.knows("mohex-values")) {
        advice.win_rate = mohex_win_rate(vertex);
    }
    if (is_board_in_sync_ && solve && !swap_lies_ahead && greeting.knows("dfpn-solve-state")) {
        advice.winner = benzene_winner(colour);
    }
    return advice;
}

std::optional<std::string> Advisor::try_command(const std::string& command) {
    Deadline deadline(timeout_);
    const gtp::Reply reply = engine_.client().ask(command, deadline);
    return reply.kind == gtp::Reply::Kind::success ? std::optional(reply.text) : std::nullopt;
}

std::string Advisor::require_command(const std::string& command) {
    Deadline deadline(timeout_);
    return engine_.client().require(std::array{command}, false, deadline);
}

std::optional<Move> Advisor::read_advised_move(std::string_view word, const Game& game) const {
    if (engine_.is_resignation(word)) {
        return std::nullopt;
    }
    const auto move = engine_.read_move(word, game);
    if (!move || game.check(*move)) {
        throw PlayerFault(Reason::illegal_move,
                          fmt::format("advised {}, which is not a legal move", quote_engine(word)));
    }
    return move;
}

std::optional<Colour> Advisor::read_winner(std::string_view word) const {
    for (const Colour colour : both_colours) {
        if (equals_ignoring_case(word, name_of(colour))) {
            return engine_.translate(colour);
        }
    }
    return std::nullopt;
}

/// The reply reads `d2 0 e2 .738@290 f2 .87@12 g2 L@3`: thousandths without padding, or a proven
/// win or loss. MoHex may choose a move without searching, and then the values are still those of
/// the search before.
std::optional<double> Advisor::mohex_win_rate(std::string_view vertex) {
    const std::string values = try_command("mohex-values").value_or("");
    if (std::exchange(last_mohex_values_, values) == values) {
        return std::nullopt;
    }
    const std::string_view value = word_after(vertex, values);
    if (value.starts_with("W@") || value.starts_with("L@")) {
        return value.front() == 'W' ? 1 : 0;
    }
    const auto thousandths = value.starts_with('.')
                                 ? parse_number<unsigned>(value.substr(1, value.find('@') - 1))
                                 : std::nullopt;
    return thousandths && *thousandths <= 1000 ? std::optional(*thousandths / 1000.0)
                                               : std::nullopt;
}

/// Without a time limit the solver would never answer for an early position.
std::optional<Colour> Advisor::benzene_winner(const std::string& colour) {
    has_solver_limit_ = has_solver_limit_ ||
                        std::ranges::any_of(engine_.spec().setup,
                                            [](const std::string& command) {
                                                return command.starts_with(solver_limit_command);
                                            }) ||
                        try_command(std::string(solver_limit_command) + " 1");
    return has_solver_limit_ ? read_winner(try_command("dfpn-solve-state" + colour).value_or(""))
                             : std::nullopt;
}

} // namespace hexarena
