#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <range/v3/range/conversion.hpp>
#include <range/v3/view/drop.hpp>
#include <range/v3/view/take.hpp>

#include "lib/event/formats/league.hpp"

namespace hexarena {
namespace {

/// A gauntlet: each of the first `challengers` players of the line-up plays `games` games against
/// each remaining player.
class Gauntlet final : public League {
public:
    Gauntlet()
        : League("gauntlet", "The challengers are ranked by the share of games won.",
                 /*do_contenders_meet=*/false) {}

    Settings settings() override {
        return {
            {.key = "challengers",
             .description = "How many of the first engines play each of the others in a gauntlet",
             .value = as_whole(challengers_, 1),
             .stored = true}};
    }

    void validate(const std::vector<EngineSpec>& engines) const override {
        Format::validate(engines);
        if (challengers_ >= std::ssize(engines)) {
            throw UsageError(R"(a gauntlet needs more engines than "challengers")");
        }
    }

    std::int64_t pairings_among(std::int64_t players) const override {
        return challengers_ * (players - challengers_);
    }

    Plan plan(const Ledger& ledger) override {
        Plan plan;
        for (const PlayerId challenger : ledger.lineup | ranges::views::take(challengers_)) {
            for (const PlayerId opponent : ledger.lineup | ranges::views::drop(challengers_)) {
                plan.encounters.push_back({.a = challenger, .b = opponent, .length = games});
            }
        }
        keep_forfeited_matches(ledger, plan);
        return plan;
    }

    std::vector<PlayerId> contenders(const Ledger& ledger) const override {
        auto players = ledger.lineup | ranges::views::take(challengers_) | ranges::to_vector;
        std::ranges::sort(players);
        return players;
    }

    RankingKey ranking_key(const Standing& line) const override {
        return {1.0 * line.deciding_points / std::max(1, line.deciding_games)};
    }

    std::optional<NoChampion>
    obstacle_to_title(const Roster& roster, const std::vector<Standing>& standings) const override {
        const auto is_in_contest = [&](const Standing& line) {
            return line.rank > 0 && !roster.is_annulled(line.player);
        };
        return std::ranges::count_if(standings, is_in_contest) == 1
                   ? std::optional(NoChampion::lone_challenger)
                   : std::nullopt;
    }

private:
    int challengers_ = 1;
};

} // namespace

AnyFormat gauntlet_format() {
    return Gauntlet();
}

} // namespace hexarena
