#include "lib/event/run/repeat_and_stray_text_warnings.hpp"

#include <fmt/format.h>

#include "lib/base/core/random.hpp"
#include "lib/base/messages/phrases.hpp"
#include "lib/engines/gtp/client.hpp"
#include "lib/event/status/conclusions.hpp"
#include "lib/game/record/identity.hpp"
#include "lib/ratings/lists/game_trace.hpp"

namespace hexarena {

void RepeatWatch::on_outcome(const GameJob& job, const GameOutcome& outcome) {
    constexpr int most_remembered = 8192;
    constexpr int repeats_worth_a_warning = 3;
    if (!outcome.played || !outcome.played->result || games_ == most_remembered) {
        return;
    }
    ++games_;
    const auto number = [&](Seat seat) {
        return static_cast<int>(derive_seed(0, job.entrants[seat].engine.name));
    };
    const Rules& rules = job.terms.rules;
    const GameTrace trace = trace_of(
        rules, "", stored_moves_hash(outcome.played->moves, rules.size), outcome.played->result);
    if (repeats_.add({number(Seat::first), number(Seat::second), trace}) &&
        repeats_.count() == repeats_worth_a_warning) {
        display_.on_warning("Warning: games are repeating earlier ones move for move. " +
                            std::string(repeat_advice));
    }
}

void StrayTextWatch::on_outcome(const GameJob& job, const GameOutcome& outcome) {
    for (const Seat seat : both_seats) {
        const std::string& name = job.entrants[seat].engine.name;
        if (!outcome.stray_text[seat].empty() && reported_.insert(name).second) {
            display_.on_warning(fmt::format(
                "Note: {} writes text that is no {} on standard output, such as {}. It is "
                "passed over, and kept in the transcript (--log); it belongs on standard error.",
                in_quotes(name),
                job.entrants[seat].engine.protocol == "gtp" ? "GTP reply" : "answer",
                quote_engine(outcome.stray_text[seat])));
        }
    }
}

} // namespace hexarena
