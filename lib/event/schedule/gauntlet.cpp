#include "lib/event/schedule/gauntlet.hpp"

#include <range/v3/view/drop.hpp>
#include <range/v3/view/take.hpp>

namespace hexarena {

Plan Gauntlet::plan(const Ledger& ledger) {
    Plan plan;
    for (const PlayerId challenger : ledger.lineup | ranges::views::take(challengers_)) {
        for (const PlayerId opponent : ledger.lineup | ranges::views::drop(challengers_)) {
            plan.encounters.push_back({.a = challenger, .b = opponent, .length = games_});
        }
    }
    keep_forfeited_matches(ledger, plan);
    return plan;
}

} // namespace hexarena
