#include "lib/event/schedule/pairing_system.hpp"

#include <algorithm>

#include <range/v3/view/enumerate.hpp>

#include "lib/event/schedule/adaptive_pairing.hpp"
#include "lib/event/schedule/gauntlet.hpp"
#include "lib/event/schedule/knockout.hpp"
#include "lib/event/schedule/ladder.hpp"
#include "lib/event/schedule/round_robin.hpp"
#include "lib/event/schedule/sprt_pairing.hpp"
#include "lib/event/schedule/swiss.hpp"
#include "lib/event/schedule/tuning.hpp"

namespace hexarena {

void keep_forfeited_matches(const Ledger& ledger, Plan& plan) {
    if (ledger.departures.empty()) {
        return;
    }
    const Roster roster = ledger.roster();
    const auto is_forfeited = [&](const Encounter& match) {
        return match.stage == 0 && std::ranges::any_of(match.both_ways(), [&](const auto& players) {
                   return roster.left_first(players.first, players.second) &&
                          roster.left_with(players.first, WithdrawalTerms::forfeit);
               });
    };
    std::map<int, Encounter> kept;
    for (const auto& [index, match] : ranges::views::enumerate(ledger.matches())) {
        if (match.length > 0 && is_forfeited(match)) {
            kept[static_cast<int>(index)] = match;
        }
    }
    for (Encounter& planned : plan.encounters) {
        const auto index =
            is_forfeited(planned) ? ledger.find(0, planned.a, planned.b) : std::nullopt;
        if (const auto stored = kept.extract(index.value_or(-1))) {
            const bool may_grow = roster.is_active(planned.a) || roster.is_active(*planned.b);
            planned.length = std::max(stored.mapped().length, may_grow ? planned.length : 0);
        }
    }
    for (const auto& [index, encounter] : kept) {
        plan.encounters.push_back(encounter);
    }
}

std::unique_ptr<PairingSystem> make_pairing_system(const FormatSettings& settings) {
    switch (settings.kind) {
    case TournamentFormat::gauntlet:
        return std::make_unique<Gauntlet>(settings.games, settings.challengers);
    case TournamentFormat::swiss:
        return std::make_unique<Swiss>(settings.games, settings.rounds);
    case TournamentFormat::knockout:
        return std::make_unique<Knockout>(settings.games, settings.playoffs);
    case TournamentFormat::sprt:
        return std::make_unique<SprtPairing>(settings.sprt, settings.games);
    case TournamentFormat::adaptive:
        return std::make_unique<AdaptivePairing>(settings);
    case TournamentFormat::tune:
        return std::make_unique<TuningPairing>(settings);
    case TournamentFormat::ladder:
        return std::make_unique<Ladder>(settings);
    case TournamentFormat::round_robin:
        break;
    }
    return std::make_unique<RoundRobin>(settings.games, settings.playoffs);
}

} // namespace hexarena
