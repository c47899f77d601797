#include "lib/engines/entrants/check/engine_check.hpp"

#include "lib/engines/entrants/check/trial_games.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {
namespace {

std::vector<Remedy> dialects_to_try(const EngineSpec& spec, const EngineCheck& check) {
    if (check.is_ready() || spec.protocol != "gtp" || spec.dialect.base || !check.may_be_dialect) {
        return {};
    }
    // Only `hexgui` changes how a board is set up, and only the others how a game goes.
    return check.games.empty() ? std::vector<Remedy>{{"hexgui"}}
                               : std::vector<Remedy>{{"openspiel"}, {"morat"}, {"minizero"}};
}

/// Those that leave the other entrants' games alone come first.
std::vector<Remedy> remedies_to_try(const EngineSpec& spec, const EngineCheck& check) {
    std::vector<Remedy> remedies = dialects_to_try(spec, check);
    if (!check.fails_only_after_swap()) {
        return remedies;
    }
    if (spec.knows_swap) {
        // An engine that only misreads the swap's stone ignores colours, as those dialects do.
        const bool has_failed = check.faults.front().kind == CheckFault::Kind::failure;
        remedies.insert(has_failed ? remedies.begin() : remedies.end(), {.knows_no_swap = true});
    }
    const bool can_always_swap = protocol_of(spec).abilities.swap == SwapSupport::always;
    remedies.push_back(
        {.knows_no_swap = can_always_swap && spec.knows_swap, .drops_swap_rule = true});
    return remedies;
}

bool mends(const Remedy& remedy, EngineSpec spec, GameTerms terms, const CheckSetting& setting) {
    spec.dialect.base = remedy.dialect ? remedy.dialect : spec.dialect.base;
    spec.knows_swap &= !remedy.knows_no_swap;
    if (remedy.drops_swap_rule) {
        terms.rules.swap = false;
        terms.opening.clear(); // It may hold a swap.
    }
    setting.listener(remedy);
    return play_trial_games(spec, terms, setting, true).is_ready();
}

} // namespace

EngineCheck check_by_playing(const EngineSpec& spec, const GameTerms& terms,
                             const CheckSetting& setting) {
    EngineCheck check = play_trial_games(spec, terms, setting, false);
    for (const Remedy& remedy : remedies_to_try(spec, check)) {
        if (mends(remedy, spec, terms, setting)) {
            check.remedy = remedy;
            break;
        }
    }
    return check;
}

} // namespace hexarena
