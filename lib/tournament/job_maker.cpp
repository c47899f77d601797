#include "lib/tournament/job_maker.hpp"

#include <utility>

#include "lib/core/random.hpp"
#include "lib/tournament/protocol_fit.hpp"

namespace hexarena {

bool JobMaker::can_make(const Encounter& encounter) const {
    return encounter.b && contestants_.contains(encounter.a) && contestants_.contains(*encounter.b);
}

GameJob JobMaker::make(GameId game, const Encounter& encounter, int number) const {
    const std::size_t opening = encounter.first_opening + number / 2;
    GameJob job{.game = game,
                .terms = {.rules = rules_.rules,
                          .opening = rules_.format.spread_openings
                                         ? openings_.spread_at(encounter.a, *encounter.b, opening)
                                         : openings_.at(opening),
                          .margin = rules_.margin,
                          .pass = rules_.pass,
                          .evaluations = evaluations_},
                .seed = derive_seed(derive_seed(rules_.seed, encounter.stage), number),
                .adjudicate = rules_.adjudicate,
                .keep_transcript = keep_transcripts_};
    for (const Seat seat : both_seats) {
        const auto& [entrant, time] = contestants_.at(encounter.player_in(seat, number));
        job.entrants[seat] = entrant;
        job.terms.time[seat] = time;
        job.terms.move_timeout[seat] = entrant.human ? forever : rules_.move_timeout;
        job.seed = derive_seed(job.seed, entrant.engine.name);
    }
    job.terms.opening =
        arranged_opening(std::move(job.terms.opening), job.entrants[Seat::first].engine,
                         job.entrants[Seat::second].engine);
    return job;
}

} // namespace hexarena
