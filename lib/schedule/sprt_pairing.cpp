#include "lib/schedule/sprt_pairing.hpp"

namespace hexarena {

Plan SprtPairing::plan(const Ledger& ledger) {
    Encounter encounter{.a = ledger.lineup.at(0), .b = ledger.lineup.at(1)};
    if (const auto index = ledger.find(0, encounter.a, encounter.b)) {
        count_new_pairs(ledger.matches()[*index], encounter.a);
    }
    encounter.length = state_.verdict == SprtVerdict::inconclusive ? cap_ : games_counted_;
    return {.encounters = {encounter}, .sprt = state_};
}

void SprtPairing::count_new_pairs(const Match& match, PlayerId tested) {
    const GameScore win = match.a == tested ? GameScore::a_won : GameScore::b_won;
    for (; state_.verdict == SprtVerdict::inconclusive; games_counted_ += 2) {
        const GameScore one = match.score(games_counted_);
        const GameScore another = match.score(games_counted_ + 1);
        if (one == GameScore::unplayed || another == GameScore::unplayed) {
            return;
        }
        if (one != GameScore::undecided && another != GameScore::undecided) {
            state_.pairs.add((one == win ? 1 : 0) + (another == win ? 1 : 0));
            state_.verdict = sprt_verdict(state_.pairs, settings_);
        }
    }
}

} // namespace hexarena
