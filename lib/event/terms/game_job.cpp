#include "lib/event/terms/game_job.hpp"

#include <algorithm>

#include "lib/base/settings/setting.hpp"

namespace hexarena {
namespace {

bool result_fits(const GameJob& job, const Game& game, const std::optional<Result>& result) {
    if (const auto winner = game.winner()) {
        return result == Result{*winner, Reason::connection};
    }
    if (game.is_over() || ends_with_two_passes(game)) {
        return !result;
    }
    if (!result) {
        return false;
    }
    if (result->reason == Reason::adjudication) {
        return job.adjudicate;
    }
    // Only the player who is asked for a move can resign or fail.
    return (result->reason == Reason::resignation || is_fault(result->reason)) &&
           result->winner != game.seat_to_move();
}

double read_share(const ConfigNode& node) {
    if (node.number() < 0 || node.number() > 1) {
        node.fail("must be a share from 0 to 1, such as 0.05");
    }
    return node.number();
}

} // namespace

Settings referee_settings(RefereeRules& rules) {
    return {
        {.key = "adjudicate",
         .description = "Whether a game ends once the solver proves the winner",
         .value = as_choice(rules.adjudicate, {"none", "proof"}),
         .stored = true},
        {.key = "solver_share",
         .description = "The share of the engines' thinking time that adjudication may spend",
         .value = as_parsed(rules.solver_share, R"("type": "number", "minimum": 0, "maximum": 1)",
                            read_share),
         .stored = rules.solver_share > 0},
    };
}

std::optional<std::string> find_flaw(const GameJob& job, const PlayedGame& played) {
    const std::vector<Move>& opening = job.terms.opening;
    if (std::ranges::mismatch(opening, played.moves).in1 != opening.end()) {
        return "it does not start with its opening";
    }
    if (played.seconds.size() != played.moves.size() ||
        !std::ranges::all_of(played.seconds,
                             [](float s) { return s >= 0 && s < forever.count(); })) {
        return "it lacks a time for each move";
    }
    if (!played.evaluations.empty() && played.evaluations.size() != played.moves.size()) {
        return "its evaluations do not fit its moves";
    }
    if (job.terms.pass != PassPolicy::allow && std::ranges::any_of(played.moves, &Move::is_pass)) {
        return "it contains a pass";
    }
    try {
        if (!result_fits(job, Game(job.terms.rules, played.moves), played.result)) {
            return "its result does not fit its moves";
        }
    } catch (const Error& illegal) {
        return illegal.what();
    }
    return std::nullopt;
}

void void_if_flawed(const GameJob& job, GameOutcome& outcome) {
    if (const auto flaw = outcome.played ? find_flaw(job, *outcome.played) : std::nullopt) {
        outcome.played.reset();
        outcome.culprit.reset();
        outcome.void_cause = "the returned game was rejected: " + *flaw;
    }
}

} // namespace hexarena
