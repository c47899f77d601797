#include "lib/event/status/conclusions.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/transform.hpp>

#include "lib/base/messages/phrases.hpp"
#include "lib/event/status/tuning_status.hpp"
#include "lib/ratings/lists/sprt_replay.hpp"
#include "lib/ratings/stats/elo.hpp"

namespace hexarena {
namespace {

std::string why_inconclusive(const TournamentStatus& status) {
    if (!status.is_complete()) {
        return "inconclusive so far";
    }
    if (status.plan.sprt->dead_end != SprtDeadEnd::none) {
        return "inconclusive, and stopped";
    }
    return status.ledger.active_players().size() < 2 ? "inconclusive, as an engine was withdrawn"
                                                     : "inconclusive at the cap";
}

std::string no_champion_sentence(const TournamentStatus& status) {
    if (status.why_no_champion == NoChampion::lone_challenger) {
        const Standing& line = status.standings.front();
        return fmt::format(
            "The challenger {} won {} and lost {}. A lone challenger is no champion.",
            shown_name(status, line.player), line.points, line.losses + line.forfeit_losses);
    }
    return status.why_no_champion == NoChampion::unconnected
               ? "There is no champion, since too few games were played to compare all ratings."
               : "There is no champion, since nobody was left to win.";
}

std::string champion_sentence(const TournamentStatus& status) {
    const auto name_of_player = [&](PlayerId player) { return shown_name(status, player); };
    const auto names =
        status.champions | ranges::views::transform(name_of_player) | ranges::to_vector;
    if (names.empty()) {
        return no_champion_sentence(status);
    }
    return fmt::format("{}: {}.", names.size() == 1 ? "Champion" : "Joint champions",
                       fmt::join(names, ", "));
}

std::string sprt_conclusion(const TournamentStatus& status) {
    const SprtState& state = *status.plan.sprt;
    const SprtSettings& settings = status.rules.format.sprt;
    const std::string& tested = status.players[status.ledger.lineup[0]].name;
    const std::string& other = status.players[status.ledger.lineup[1]].name;
    std::string verdict = why_inconclusive(status);
    if (state.verdict != SprtVerdict::inconclusive) {
        verdict = fmt::format("{}: {}", describe(state.verdict),
                              describe_claim(state.verdict, settings, tested, other));
    }
    return fmt::format("SPRT: {}. {}: {} won, {} split, {} lost.", verdict,
                       describe_progress(state, settings), state.pairs.won_both, state.pairs.split,
                       state.pairs.lost_both);
}

void add_ties_settled_by_seed(const TournamentStatus& status, std::vector<std::string>& sentences) {
    for (const Round& round : status.rounds) {
        for (const auto& [score, winner] : round.matches) {
            const auto& [a, b] = score.sides;
            if (winner && a.wins == b.wins && a.forfeit_wins + b.forfeit_wins == 0) {
                sentences.push_back(fmt::format(
                    "{} and {} stayed tied in round {}, so the better seed, {}, went on.",
                    status.players[a.player].name, status.players[b.player].name, round.number,
                    status.players[*winner].name));
            }
        }
    }
}

} // namespace

std::vector<std::string> conclusions(const TournamentStatus& status) {
    std::vector<std::string> sentences;
    if (status.plan.sprt) {
        sentences.push_back(describe(status.rules.format.sprt));
        sentences.push_back(sprt_conclusion(status));
        if (status.plan.sprt->dead_end != SprtDeadEnd::none) {
            sentences.emplace_back(describe(status.plan.sprt->dead_end));
        }
    } else if (status.plan.tuning) {
        sentences = tuning_conclusions(status);
    } else if (status.is_complete()) {
        sentences.push_back(champion_sentence(status));
    }
    if (has_points_that_decide_nothing(status)) {
        sentences.emplace_back("Points that not every remaining contender could play for decide "
                               "nothing. The ranking is by the others, under Deciding.");
    }
    if (status.plan.has_stalled) {
        sentences.emplace_back("The precision cannot be reached for every engine, since games keep "
                               "ending undecided or repeating earlier ones.");
    }
    if (status.plan.precision && std::isfinite(*status.plan.precision)) {
        sentences.push_back(
            fmt::format("Differences between neighbours are known to within {:.0f} Elo (95%).",
                        *status.plan.precision));
    }
    if (status.rules.format.kind == TournamentFormat::knockout) {
        add_ties_settled_by_seed(status, sentences);
    }
    // The number of copies is in the notes of the Elo table.
    if (status.ratings.copies > 0 &&
        (!status.plan.sprt || status.plan.sprt->dead_end == SprtDeadEnd::none)) {
        sentences.emplace_back(repeat_advice);
    }
    if (status.tallies.void_attempts > 0) {
        sentences.push_back(fmt::format("{} did not count; hex-tourney faults lists them.",
                                        counted(status.tallies.void_attempts, "void attempt")));
    }
    return sentences;
}

std::string describe_lead(const PairCounts& pairs) {
    const Estimate lead = lead_in(pairs);
    const bool is_one_sided = std::max(pairs.won_both, pairs.lost_both) == pairs.total();
    return fmt::format("{:+.1f} ± {:.1f} Elo ({})", lead.elo, errors_in_margin * lead.se,
                       is_one_sided ? "only rough, as one side won every game" : "95%");
}

std::string describe_progress(const SprtState& state, const SprtSettings& settings) {
    const SprtBounds bounds = sprt_bounds(settings);
    return fmt::format("LLR {:.2f} ({:.2f}, {:.2f}) after {}",
                       log_likelihood_ratio(state.pairs, settings), bounds.lower, bounds.upper,
                       counted(state.pairs.total(), "pair"));
}

} // namespace hexarena
