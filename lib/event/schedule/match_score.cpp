#include "lib/event/schedule/match_score.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "formats/json/json_values.hpp"
#include "lib/event/formats/format.hpp"

namespace hexarena {
namespace {

/// Counts the results of the first `games` games.
void count_results(const Match& match, int games, MatchScore& score) {
    auto& [a, b] = score.sides;
    a.wins = match.wins_of(a.player);
    b.wins = match.wins_of(b.player);
    score.undecided = match.undecided();
    for (int number = games; number < match.extent(); ++number) {
        a.wins -= match.score(number) == GameScore::a_won ? 1 : 0;
        b.wins -= match.score(number) == GameScore::b_won ? 1 : 0;
        score.undecided -= match.score(number) == GameScore::undecided ? 1 : 0;
    }
    for (const int number : match.entered_forfeits()) {
        if (number < games) {
            const int winner = match.score(number) == GameScore::a_won ? 0 : 1;
            --score.sides[winner].wins;
            ++score.sides[winner].forfeit_wins;
            ++score.sides[1 - winner].forfeit_losses;
        }
    }
}

} // namespace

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

bool MatchScore::has_begun() const {
    return undecided > 0 || std::ranges::any_of(sides, [](const SideScore& side) {
               return side.wins + side.forfeit_losses > 0;
           });
}

bool forfeits(PlayerId player, PlayerId rival, const Encounter& match, const Format& format,
              const Roster& roster) {
    return roster.left_first(player, rival) &&
           (format.must_be_finished(match) || roster.left_with(player, WithdrawalTerms::forfeit));
}

MatchScore score_match(const Match& match, const Format& format, const Roster& roster, int games) {
    MatchScore score{.sides = {{{match.a}, {*match.b}}}};
    auto& [a, b] = score.sides;
    if (roster.is_annulled(a.player) || roster.is_annulled(b.player)) {
        score.is_annulled = true;
        return score;
    }
    const int planned = std::min(games, match.length);
    count_results(match, format.traits().cuts_matches_short ? planned : games, score);
    const int missing = match.missing_of(planned);
    (roster.is_active(a.player) && roster.is_active(b.player) ? score.open : score.dropped) =
        missing;
    for (const auto& [leaver, rival] : {std::pair(&a, &b), std::pair(&b, &a)}) {
        if (forfeits(leaver->player, rival->player, match, format, roster)) {
            leaver->forfeit_losses += missing;
            rival->forfeit_wins += roster.left_first(rival->player, leaver->player) ? 0 : missing;
            score.dropped = 0;
        }
    }
    return score;
}

std::vector<PlayedPair> complete_pairs(const Match& match, PlayerId tested) {
    std::vector<PlayedPair> pairs;
    while (const auto pair = pair_at(match, 2 * static_cast<int>(pairs.size()), tested)) {
        pairs.push_back(*pair);
    }
    return pairs;
}

nlohmann::ordered_json lead_json(const PairCounts& pairs) {
    if (pairs.total() == 0) {
        return nullptr;
    }
    const Estimate lead = lead_in(pairs);
    return {{"elo", json_number(lead.elo, 1)},
            {"se", json_number(lead.se, 1)},
            {"low", json_number(lead.low, 1)},
            {"high", json_number(lead.high, 1)},
            {"pairs", pairs.total()}};
}

} // namespace hexarena
