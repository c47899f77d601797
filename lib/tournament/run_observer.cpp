#include "lib/tournament/run_observer.hpp"

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/messages/phrases.hpp"

namespace hexarena {

std::string describe_outcome(const GameJob& job, const GameOutcome& outcome) {
    const auto name = [&](Seat seat) -> const std::string& {
        return job.entrants[seat].engine.name;
    };
    const std::string culprit = outcome.culprit ? name(*outcome.culprit) + ' ' : "";
    const std::string seats = fmt::format("{} - {}", name(Seat::first), name(Seat::second));
    if (!outcome.played) {
        return printable(fmt::format("Void attempt {} ({}) on {}: {}{}", job.game, seats,
                                     outcome.host, culprit, outcome.void_cause));
    }
    const PlayedGame& played = *outcome.played;
    const std::string ending = played.result
                                   ? fmt::format("{} wins, {}", name(played.result->winner),
                                                 name_of(played.result->reason))
                                   : "undecided";
    return printable(
        fmt::format("Game {}: {}: {} after {}{}", job.game, seats, ending,
                    counted(std::ssize(played.moves), "move"),
                    played.detail.empty() ? "" : " (" + culprit + played.detail + ')'));
}

} // namespace hexarena
