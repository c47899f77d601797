#include "lib/event/terms/run_observer.hpp"

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/base/messages/phrases.hpp"

namespace hexarena {

std::string describe_job(const GameJob& job) {
    return fmt::format("Game {}: {} - {}", job.game, job.entrants[Seat::first].engine.name,
                       job.entrants[Seat::second].engine.name);
}

std::string describe_outcome(const GameJob& job, const GameOutcome& outcome) {
    const auto name = [&](Seat seat) -> const std::string& {
        return job.entrants[seat].engine.name;
    };
    const std::string culprit = outcome.culprit ? name(*outcome.culprit) + ' ' : "";
    if (!outcome.played) {
        return printable(fmt::format("Void attempt {} ({} - {}) on {}: {}{}", job.game,
                                     name(Seat::first), name(Seat::second), outcome.host, culprit,
                                     outcome.void_cause));
    }
    const PlayedGame& played = *outcome.played;
    const std::string ending = played.result
                                   ? fmt::format("{} wins, {}", name(played.result->winner),
                                                 name_of(played.result->reason))
                                   : "undecided";
    return printable(fmt::format(
        "{}: {} after {}{}", describe_job(job), ending, counted(std::ssize(played.moves), "move"),
        played.detail.empty() ? "" : " (" + culprit + played.detail + ')'));
}

} // namespace hexarena
