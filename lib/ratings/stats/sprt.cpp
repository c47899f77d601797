#include "lib/ratings/stats/sprt.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "lib/base/core/error.hpp"
#include "lib/base/core/random.hpp"
#include "lib/ratings/stats/elo.hpp"

namespace hexarena {
namespace {

constexpr double widest_hypothesis = 2000;

/// For the verdict `neither`, the evidence against both hypotheses must exceed Wald's bounds by
/// this much. It is so large that a match whose pairs vary at all almost always reaches a bound
/// first.
constexpr double refutation_margin = 10;

/// When nearly all pairs are split, too few are decisive for the approximation behind Wald's
/// bounds. Without this extra margin, 5.8% of simulated verdicts were wrong at a stated rate of 5%.
constexpr double nearly_all = 0.75;
constexpr double margin_when_nearly_all_split = 0.25;

/// Returns the log-likelihood of the pairs under their observed frequencies, minus that under the
/// best distribution with the mean score of `elo`. By duality this is the maximum of sum(n log(1 +
/// t d)), where d is each score minus the mean, over all t for which no 1 + t d is negative. The
/// ends of that range correspond to distributions that give weight to an outcome not yet observed.
double evidence_against(const PairCounts& pairs, double elo) {
    const double mean = expected_score(elo);
    const std::array d{-mean, 0.5 - mean, 1 - mean};
    const std::array n{static_cast<double>(pairs.lost_both), static_cast<double>(pairs.split),
                       static_cast<double>(pairs.won_both)};

    // The derivative, cleared of fractions, is a t^2 + b t + c.
    const double a = static_cast<double>(pairs.total()) * d[0] * d[1] * d[2];
    double b = 0;
    double c = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        b += n[i] * d[i] * (d[(i + 1) % 3] + d[(i + 2) % 3]);
        c += n[i] * d[i];
    }
    const double q = -(b + std::copysign(std::sqrt(std::max(0.0, b * b - 4 * a * c)), b)) / 2;
    if (q == 0) {
        return 0;
    }

    double best = 0;
    for (const double root : {c / q, a == 0 ? 0 : q / a}) {
        const double t = std::clamp(root, -1 / d[2], -1 / d[0]);
        double sum = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            sum += n[i] > 0 ? n[i] * std::log1p(std::max(t * d[i], -1.0)) : 0;
        }
        best = std::max(best, sum);
    }
    return best;
}

bool scores_between_hypotheses(const PairCounts& pairs, const SprtSettings& settings) {
    const double score = static_cast<double>(pairs.split + 2 * pairs.won_both) /
                         static_cast<double>(2 * pairs.total());
    return expected_score(settings.elo0) < score && score < expected_score(settings.elo1);
}

/// A test stops after this many consecutive repeated or undecided pairs. The first limit rises to
/// the number of openings seen, and the second to the number of decided pairs.
constexpr std::int64_t most_repeats_in_a_row = 16;
constexpr std::int64_t most_undecided_in_a_row = 50;

} // namespace

void validate(const SprtSettings& settings) {
    for (const auto& [name, elo] : {std::pair{"elo0", settings.elo0}, {"elo1", settings.elo1}}) {
        if (!(std::abs(elo) <= widest_hypothesis)) {
            throw UsageError(fmt::format("{0} must lie between -{1} and {1}, but is {2}", name,
                                         widest_hypothesis, elo));
        }
    }
    if (settings.elo0 >= settings.elo1) {
        throw UsageError(
            fmt::format("elo1 must be greater than elo0, but elo1 is {} and elo0 is {}",
                        settings.elo1, settings.elo0));
    }
    for (const auto& [name, rate] : {std::pair{"alpha", settings.alpha}, {"beta", settings.beta}}) {
        if (std::isnan(rate) || rate <= 0 || rate >= 0.5) {
            throw UsageError(fmt::format(
                "{} must be an error rate above 0 and below 0.5, such as 0.05, but is {}", name,
                rate));
        }
    }
}

std::string describe(const SprtSettings& settings) {
    return fmt::format(
        "SPRT on opening pairs, logistic Elo: H0 {:g}, H1 {:g}, alpha {:g}, beta {:g}",
        settings.elo0, settings.elo1, settings.alpha, settings.beta);
}

double log_likelihood_ratio(const PairCounts& pairs, const SprtSettings& settings) {
    return evidence_against(pairs, settings.elo0) - evidence_against(pairs, settings.elo1);
}

SprtBounds sprt_bounds(const SprtSettings& settings) {
    return {std::log(settings.beta / (1 - settings.alpha)),
            std::log((1 - settings.beta) / settings.alpha)};
}

double expected_sprt_games(const SprtSettings& settings, double elo) {
    // The ratio moves like a Brownian motion with this drift and variance for each game.
    const double score = expected_score(elo);
    const auto step = [&](double (*chance)(double)) {
        return std::log(chance(settings.elo1) / chance(settings.elo0));
    };
    const double after_win = step([](double lead) { return expected_score(lead); });
    const double after_loss = step([](double lead) { return expected_score(-lead); });
    const double drift = score * after_win + (1 - score) * after_loss;
    const double variance = score * (1 - score) * std::pow(after_win - after_loss, 2);
    const auto [lower, upper] = sprt_bounds(settings);
    double games = -lower * upper / variance;
    if (const double tilt = 2 * std::abs(drift) / variance; tilt > 1e-3) {
        const auto [behind, ahead] =
            drift > 0 ? std::pair(-lower, upper) : std::pair(upper, -lower);
        const double arrives = std::expm1(-tilt * behind) / std::expm1(-tilt * (behind + ahead));
        games = (arrives * ahead - (1 - arrives) * behind) / std::abs(drift);
    }
    return std::max(games, 2.0 * sprt_least_pairs);
}

std::string_view name_of(SprtVerdict verdict) {
    constexpr std::array<std::string_view, 4> names{"inconclusive", "H0", "H1", "neither"};
    return names[static_cast<std::size_t>(verdict)];
}

std::string_view describe(SprtVerdict verdict) {
    constexpr std::array<std::string_view, 4> words{"Inconclusive", "H0 accepted", "H1 accepted",
                                                    "Both hypotheses refuted"};
    return words[static_cast<std::size_t>(verdict)];
}

std::string describe_claim(SprtVerdict verdict, const SprtSettings& settings,
                           std::string_view tested, std::string_view baseline) {
    if (verdict == SprtVerdict::accept_h1) {
        return fmt::format("{} leads {} by more than {:g} Elo", tested, baseline, settings.elo0);
    }
    if (verdict == SprtVerdict::accept_h0) {
        return fmt::format("{} does not lead {} by {:g} Elo", tested, baseline, settings.elo1);
    }
    return fmt::format("the lead of {} over {} is between {:g} and {:g} Elo", tested, baseline,
                       settings.elo0, settings.elo1);
}

SprtVerdict sprt_verdict(const PairCounts& pairs, const SprtSettings& settings) {
    if (pairs.total() < sprt_least_pairs) {
        return SprtVerdict::inconclusive;
    }
    const auto [lower, upper] = sprt_bounds(settings);
    const double against_h0 = evidence_against(pairs, settings.elo0);
    const double against_h1 = evidence_against(pairs, settings.elo1);
    const bool nearly_all_split =
        static_cast<double>(pairs.split) > nearly_all * static_cast<double>(pairs.total());
    const double extra_margin = nearly_all_split ? margin_when_nearly_all_split : 0;
    if (against_h0 - against_h1 >= upper + extra_margin) {
        return SprtVerdict::accept_h1;
    }
    if (against_h0 - against_h1 <= lower - extra_margin) {
        return SprtVerdict::accept_h0;
    }
    const bool both_refuted =
        std::min(against_h0, against_h1) >= std::max(upper, -lower) + refutation_margin;
    return both_refuted && scores_between_hypotheses(pairs, settings) ? SprtVerdict::neither
                                                                      : SprtVerdict::inconclusive;
}

std::string_view describe(SprtDeadEnd dead_end) {
    switch (dead_end) {
    case SprtDeadEnd::repeats:
        return "The engines only repeat their games, so more games would add no information. Use "
               "more "
               "openings, or put {seed} in the engines' commands.";
    case SprtDeadEnd::undecided:
        return "The games keep ending undecided, so more games would add no information.";
    case SprtDeadEnd::none:
        break;
    }
    return "";
}

void SequentialTest::add(const PlayedPair& pair) {
    if (!pair.wins) {
        ++undecided_in_a_row_;
        return;
    }
    undecided_in_a_row_ = 0;
    ++decided_;
    if (pair.as_first.is_known() && pair.as_second.is_known() && add_to_group(pair)) {
        ++repeats_in_a_row_;
    } else {
        repeats_in_a_row_ = 0;
        evidence_.add(*pair.wins);
    }
    if (verdict_ == SprtVerdict::inconclusive) {
        counted_ = all();
        verdict_ = sprt_verdict(counted_, settings_);
    }
}

bool SequentialTest::add_to_group(const PlayedPair& pair) {
    const std::uint64_t start = std::uint64_t{pair.as_first.start} << 32 | pair.as_second.start;
    const StartGroup group = groups_.add(start, static_cast<std::uint32_t>(derive_seed(
                                                    pair.as_first.course, pair.as_second.course)));
    if (group.count == 1) {
        first_wins_[start] = *pair.wins;
    }
    const auto first = first_wins_.find(start);
    if (group.count == 1 || first == first_wins_.end()) {
        return false;
    }
    const int held_back = group.count - 2;
    std::int64_t& coincidences = possible_coincidences_.with_wins(first->second);
    coincidences -= held_back + 1 < StartGroups::too_many_for_chance ? held_back : 0;
    if (group.varies) {
        evidence_.with_wins(first->second) += held_back;
        first_wins_.erase(first);
        return false;
    }
    coincidences += group.count < StartGroups::too_many_for_chance ? held_back + 1 : 0;
    return true;
}

PairCounts SequentialTest::all() const {
    const PairCounts more = groups_.do_players_vary() ? possible_coincidences_ : PairCounts();
    return {evidence_.lost_both + more.lost_both, evidence_.split + more.split,
            evidence_.won_both + more.won_both};
}

SprtDeadEnd SequentialTest::dead_end() const {
    if (verdict_ != SprtVerdict::inconclusive) {
        return SprtDeadEnd::none;
    }
    if (repeats_in_a_row_ >= std::max<std::int64_t>(most_repeats_in_a_row, groups_.size())) {
        return SprtDeadEnd::repeats;
    }
    return undecided_in_a_row_ >= std::max(most_undecided_in_a_row, decided_)
               ? SprtDeadEnd::undecided
               : SprtDeadEnd::none;
}

Estimate lead_in(const PairCounts& pairs) {
    Tally tally{2};
    for (std::int64_t pair = 0; pair < pairs.total(); ++pair) {
        tally.add_pair(0, 1, pair >= pairs.lost_both, pair < pairs.lost_both + pairs.split);
    }
    return fit_ratings(tally, {.advantage = 0}).difference(0, 1).value_or(Estimate{0, NAN});
}

std::string describe_lead(const Estimate& lead) {
    const bool is_skewed =
        std::abs(std::midpoint(lead.low, lead.high) - lead.elo) > lead.margin() / 20;
    return fmt::format("{:+.1f} ± {:.1f} Elo (95%{})", lead.elo, lead.margin(),
                       is_skewed ? fmt::format(": {:+.1f} to {:+.1f}", lead.low, lead.high) : "");
}

} // namespace hexarena
