#include "lib/event/schedule/sprt_pairing.hpp"

#include <algorithm>
#include <optional>

namespace hexarena {
namespace {

/// Returns the pair that begins with game `number`, or nothing if it is still waiting for a game.
std::optional<PlayedPair> pair_at(const Match& match, int number, PlayerId tested) {
    const GameScore win = match.a == tested ? GameScore::a_won : GameScore::b_won;
    int wins = 0;
    int decided = 0;
    for (const int game : {number, number + 1}) {
        const GameScore score = match.score(game);
        if (score == GameScore::unplayed && !match.abandoned().contains(game)) {
            return std::nullopt;
        }
        wins += score == win ? 1 : 0;
        decided += match.is_evidence(game) ? 1 : 0;
    }
    const int as_first = match.a == tested ? number : number + 1;
    return PlayedPair{decided == 2 ? std::optional(wins) : std::nullopt, match.trace(as_first),
                      match.trace(as_first ^ 1)};
}

/// Returns the SPRT's match, or null if it is not scheduled yet or a player is annulled.
const Match* tested_match(const Ledger& ledger) {
    const Roster roster = ledger.roster();
    const PlayerId a = ledger.lineup.at(0);
    const PlayerId b = ledger.lineup.at(1);
    const auto index = ledger.find(0, a, b);
    return index && !roster.is_annulled(a) && !roster.is_annulled(b) ? &ledger.matches()[*index]
                                                                     : nullptr;
}

} // namespace

Plan SprtPairing::plan(const Ledger& ledger) {
    Encounter encounter{.a = ledger.lineup.at(0), .b = ledger.lineup.at(1), .length = cap_};
    const Match* match = tested_match(ledger);
    if (match == nullptr) {
        return {.encounters = {encounter}, .sprt = SprtState()};
    }
    count_new_pairs(*match, encounter.a);
    const bool has_ended =
        test_.verdict() != SprtVerdict::inconclusive || test_.dead_end() != SprtDeadEnd::none;
    if (has_ended) {
        encounter.length = games_counted_;
    } else if (cap_ == default_sprt_games && ledger.active_players().size() < 2) {
        // The user did not choose this very large cap, so a player who leaves forfeits only the
        // current pair.
        encounter.length = std::min(cap_, match->extent() / 2 * 2 + 2);
    }
    return {.encounters = {encounter},
            .sprt = SprtState{test_.counted(), test_.verdict(), test_.copies(), test_.dead_end()},
            .needs_no_more_games = has_ended};
}

void SprtPairing::count_new_pairs(const Match& match, PlayerId tested) {
    // If an abandoned game has since been played, the count restarts to include it in schedule
    // order.
    if (!std::ranges::includes(match.abandoned(), abandoned_)) {
        test_ = SequentialTest(settings_);
        games_counted_ = 0;
    }
    abandoned_ = match.abandoned();
    for (; test_.verdict() == SprtVerdict::inconclusive; games_counted_ += 2) {
        const auto pair = pair_at(match, games_counted_, tested);
        if (!pair) {
            return;
        }
        test_.add(*pair);
    }
}

std::vector<PlayedPair> complete_pairs(const Match& match, PlayerId tested) {
    std::vector<PlayedPair> pairs;
    while (const auto pair = pair_at(match, 2 * static_cast<int>(pairs.size()), tested)) {
        pairs.push_back(*pair);
    }
    return pairs;
}

std::vector<PlayedPair> sprt_pairs(const Ledger& ledger, PlayerId tested) {
    const Match* match = tested_match(ledger);
    return match == nullptr ? std::vector<PlayedPair>() : complete_pairs(*match, tested);
}

} // namespace hexarena
