#include "lib/event/run/job_maker.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/random.hpp"
#include "lib/engines/entrants/protocol_fit.hpp"

namespace hexarena {

bool JobMaker::can_make(Fixture fixture) const {
    const Match& match = schedule.ledger().matches()[fixture.match];
    return match.b && contestants.contains(match.a) && contestants.contains(*match.b) &&
           schedule.format()->values_in_game(schedule.ledger(), fixture, match.a);
}

GameJob JobMaker::make(GameId game, Fixture fixture) const {
    const TournamentRules& rules = config.rules;
    const Ledger& ledger = schedule.ledger();
    const Format& format = *schedule.format();
    const Match& match = ledger.matches()[fixture.match];
    const std::size_t opening = match.first_opening + fixture.number / 2;
    GameJob job{.game = game,
                .terms = {.rules = rules.rules,
                          .opening = rules.spread_openings
                                         ? openings.spread_at(format.opens_as(ledger, match),
                                                              *match.b, opening)
                                         : openings.at(opening),
                          .margin = rules.margin,
                          .pass = rules.pass,
                          .evaluations = config.evaluations},
                .seed = derive_seed(derive_seed(rules.seed, match.stage), fixture.number),

                .keep_transcript = !config.log.empty()};
    static_cast<RefereeRules&>(job) = rules;
    for (const Seat seat : both_seats) {
        const PlayerId player = match.player_in(seat, fixture.number);
        const Contestant& contestant = contestants.at(player);
        Entrant& entrant = job.entrants[seat] = contestant.entrant;
        if (const Facts values = format.values_in_game(ledger, fixture, player).value();
            !values.empty()) {
            entrant.engine = with_values(std::move(entrant.engine), values);
        }
        job.terms.time[seat] = contestant.time;
        job.terms.move_timeout[seat] = entrant.human ? forever : rules.move_timeout;
        job.seed = derive_seed(job.seed, format.marks(ledger, player) ? "" : entrant.engine.name);
    }
    job.terms.opening =
        arranged_opening(std::move(job.terms.opening), job.entrants[Seat::first].engine,
                         job.entrants[Seat::second].engine);
    return job;
}

std::string JobMaker::describe_values(Fixture fixture, PlayerId player) const {
    const Format& format = *schedule.format();
    if (schedule.ledger().place_of(player) >= format.roles().size()) {
        return "";
    }
    const Facts values = format.values_in_game(schedule.ledger(), fixture, player).value();
    return fmt::format(", with {}", fmt::join(assignments(values), " "));
}

} // namespace hexarena
