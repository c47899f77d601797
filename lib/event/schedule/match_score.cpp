#include "lib/event/schedule/match_score.hpp"

#include <algorithm>
#include <utility>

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

bool MatchScore::has_begun() const {
    return undecided > 0 || std::ranges::any_of(sides, [](const SideScore& side) {
               return side.wins + side.forfeit_losses > 0;
           });
}

bool forfeits(PlayerId player, PlayerId rival, const Encounter& match, TournamentFormat format,
              const Roster& roster) {
    using enum TournamentFormat;
    const bool must_be_finished =
        format == swiss || format == knockout || (format == round_robin && match.stage > 0);
    return roster.left_first(player, rival) &&
           (must_be_finished || roster.left_with(player, WithdrawalTerms::forfeit));
}

MatchScore score_match(const Match& match, TournamentFormat format, const Roster& roster,
                       int games) {
    MatchScore score{.sides = {{{match.a}, {*match.b}}}};
    auto& [a, b] = score.sides;
    if (roster.is_annulled(a.player) || roster.is_annulled(b.player)) {
        score.is_annulled = true;
        return score;
    }
    const int planned = std::min(games, match.length);
    count_results(match, format == TournamentFormat::knockout ? planned : games, score);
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

} // namespace hexarena
