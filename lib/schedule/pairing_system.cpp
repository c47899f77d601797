#include "lib/schedule/pairing_system.hpp"

#include "lib/schedule/adaptive_pairing.hpp"
#include "lib/schedule/gauntlet.hpp"
#include "lib/schedule/knockout.hpp"
#include "lib/schedule/round_robin.hpp"
#include "lib/schedule/sprt_pairing.hpp"
#include "lib/schedule/swiss.hpp"

namespace hexarena {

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
    case TournamentFormat::round_robin:
        break;
    }
    return std::make_unique<RoundRobin>(settings.games, settings.playoffs);
}

} // namespace hexarena
