#include "lib/event/run/job_maker.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lib/base/core/random.hpp"
#include "lib/event/run/protocol_fit.hpp"
#include "lib/event/schedule/tuning.hpp"
#include "lib/event/terms/placeholders.hpp"

namespace hexarena {

bool JobMaker::can_make(const Encounter& encounter) const {
    return encounter.b && contestants_.contains(encounter.a) && contestants_.contains(*encounter.b);
}

bool JobMaker::can_make(const Ledger& ledger, Fixture fixture) const {
    const Match& match = ledger.matches()[fixture.match];
    return can_make(match) && (rules_.format.kind != TournamentFormat::tune ||
                               values_in_game(ledger, rules_.format.tune, fixture, match.a));
}

GameJob JobMaker::make(GameId game, const Encounter& encounter, int number) const {
    return make(game, encounter, number, encounter.a);
}

GameJob JobMaker::make(GameId game, const Ledger& ledger, Fixture fixture) const {
    const Match& match = ledger.matches()[fixture.match];
    if (rules_.format.kind != TournamentFormat::tune) {
        return make(game, match, fixture.number);
    }
    // Both sides of a probe meet a fixed opponent in the same opening.
    GameJob job = make(game, match, fixture.number,
                       match.stage == 0 ? player_as(TuningRole::plus, ledger) : match.a);
    const TuneSettings& tune = rules_.format.tune;
    for (const Seat seat : both_seats) {
        EngineSpec& engine = job.entrants[seat].engine;
        const PlayerId player = match.player_in(seat, fixture.number);
        engine = with_values(engine, tune.parameters,
                             values_in_game(ledger, tune, fixture, player).value());
    }
    return job;
}

std::string JobMaker::describe_values(const Ledger& ledger, Fixture fixture,
                                      PlayerId player) const {
    if (rules_.format.kind != TournamentFormat::tune || !role_of(player, ledger)) {
        return "";
    }
    const TuneSettings& tune = rules_.format.tune;
    const std::vector<double> values = values_in_game(ledger, tune, fixture, player).value();
    return fmt::format(", with {}", fmt::join(assignments(tune.parameters, values), " "));
}

/// `opens_as` stands for the encounter's `a` in the choice of the opening.
GameJob JobMaker::make(GameId game, const Encounter& encounter, int number,
                       PlayerId opens_as) const {
    const std::size_t opening = encounter.first_opening + number / 2;
    GameJob job{.game = game,
                .terms = {.rules = rules_.rules,
                          .opening = rules_.format.spread_openings
                                         ? openings_.spread_at(opens_as, *encounter.b, opening)
                                         : openings_.at(opening),
                          .margin = rules_.margin,
                          .pass = rules_.pass,
                          .evaluations = evaluations_},
                .seed = derive_seed(derive_seed(rules_.seed, encounter.stage), number),
                .adjudicate = rules_.adjudicate,
                .keep_transcript = keep_transcripts_,
                .solver_share = rules_.solver_share};
    for (const Seat seat : both_seats) {
        const Contestant& contestant = contestants_.at(encounter.player_in(seat, number));
        const Entrant& entrant = contestant.entrant;
        job.entrants[seat] = entrant;
        job.terms.time[seat] = contestant.time;
        job.terms.move_timeout[seat] = entrant.human ? forever : rules_.move_timeout;
        job.seed = derive_seed(job.seed, entrant.engine.name);
    }
    job.terms.opening =
        arranged_opening(std::move(job.terms.opening), job.entrants[Seat::first].engine,
                         job.entrants[Seat::second].engine);
    return job;
}

} // namespace hexarena
