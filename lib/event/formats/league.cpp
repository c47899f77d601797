#include "lib/event/formats/league.hpp"

#include <range/v3/view/enumerate.hpp>

namespace hexarena {
namespace {

/// Give it every match of the main stage, and then call `settle`.
class DecidingGames {
public:
    DecidingGames(const Ledger& ledger, const Format& league, bool do_contenders_meet)
        : league_(league), do_contenders_meet_(do_contenders_meet), roster_(ledger.roster()),
          is_contender_(ledger.player_count), opponents_(ledger.player_count) {
        for (const PlayerId player : league.contenders(ledger)) {
            is_contender_[player] = true;
        }
    }

    void add(const Match& match) {
        if (match.stage != 0) {
            return;
        }
        const auto is_forfeited = [&](const auto& players) {
            return forfeits(players.first, players.second, match, league_, roster_);
        };
        const bool is_dropped = !(roster_.is_active(match.a) && roster_.is_active(*match.b)) &&
                                std::ranges::none_of(match.both_ways(), is_forfeited);
        int games = is_dropped ? 0 : match.length;
        while (match.score(games) != GameScore::unplayed) {
            ++games;
        }
        for (const auto& [player, rival] : match.both_ways()) {
            if (is_remaining_contender(player)) {
                Opponent& opponent = opponents_[rival];
                opponent = {opponent.contenders_met + 1, std::min(opponent.fewest_games, games)};
            }
        }
    }

    void settle() {
        std::vector<PlayerId> remaining;
        for (PlayerId player = 0; player < std::ssize(opponents_); ++player) {
            if (is_remaining_contender(player)) {
                remaining.push_back(player);
            }
        }
        for (PlayerId player = 0; Opponent & opponent : opponents_) {
            if (!do_contenders_meet_ && is_contender_[player]) {
                opponent.fewest_games = all_games;
            } else if (opponent.contenders_met <
                       std::ssize(remaining) - (is_remaining_contender(player) ? 1 : 0)) {
                opponent.fewest_games = 0;
            }
            ++player;
        }
        // Nobody meets themselves, so contenders have equal chances only if all their matches are
        // alike.
        int fewest = all_games;
        for (const PlayerId player : remaining) {
            fewest = std::min(fewest, opponents_[player].fewest_games);
        }
        for (const PlayerId player : remaining) {
            opponents_[player].fewest_games = fewest;
        }
    }

    MatchScore operator()(const Match& match) const {
        int games = std::min(opponents_[match.a].fewest_games, opponents_[*match.b].fewest_games);
        if (match.stage == Encounter::unscheduled) {
            games = roster_.is_active(match.a) && roster_.is_active(*match.b) ? all_games : 0;
        }
        const bool is_among_challengers =
            !do_contenders_meet_ && is_contender_[match.a] && is_contender_[*match.b];
        return score_match(match, league_, roster_, is_among_challengers ? 0 : games);
    }

private:
    /// What the remaining contenders have had of one opponent.
    struct Opponent {
        int contenders_met = 0;
        int fewest_games = all_games;
    };

    bool is_remaining_contender(PlayerId player) const {
        return is_contender_[player] && roster_.is_active(player);
    }

    const Format& league_;
    bool do_contenders_meet_;
    Roster roster_;
    std::vector<bool> is_contender_;
    std::vector<Opponent> opponents_; ///< By player.
};

} // namespace

League::League(std::string_view name, std::string_view ranking, bool do_contenders_meet)
    : Format({.name = name,
              .ranking = ranking,
              .order = GameOrder::many_opponents,
              .waits_for_all_games = true,
              .pairs_from_results = true}),
      do_contenders_meet_(do_contenders_meet) {}

bool League::can_continue(const Format& before) const {
    return dynamic_cast<const League*>(&before) != nullptr;
}

Format::MatchScorer League::deciding_games(const Ledger& ledger) const {
    return deciding_games_in(
        ledger, [&](const auto& visit) { std::ranges::for_each(ledger.matches(), visit); });
}

Format::MatchScorer League::deciding_games_in(const Ledger& ledger,
                                              const MainStage& visit_matches) const {
    DecidingGames deciding(ledger, *this, do_contenders_meet_);
    visit_matches([&](const Match& match) { deciding.add(match); });
    deciding.settle();
    return deciding;
}

Setting playoffs_setting(int& playoffs) {
    return {.key = "playoffs",
            .description = "The most extra pairs of games that may be played to break a tie",
            .value = as_whole(playoffs, 0, 1000),
            .stored = playoffs > 0};
}

void keep_forfeited_matches(const Ledger& ledger, Plan& plan) {
    if (ledger.departures.empty()) {
        return;
    }
    const Roster roster = ledger.roster();
    const auto is_forfeited = [&](const Encounter& match) {
        return match.stage == 0 && std::ranges::any_of(match.both_ways(), [&](const auto& players) {
                   return roster.left_first(players.first, players.second) &&
                          roster.left_with(players.first, WithdrawalTerms::forfeit);
               });
    };
    std::map<int, Encounter> kept;
    for (const auto& [index, match] : ranges::views::enumerate(ledger.matches())) {
        if (match.length > 0 && is_forfeited(match)) {
            kept[static_cast<int>(index)] = match;
        }
    }
    for (Encounter& planned : plan.encounters) {
        const auto index =
            is_forfeited(planned) ? ledger.find(0, planned.a, planned.b) : std::nullopt;
        if (const auto stored = kept.extract(index.value_or(-1))) {
            const bool may_grow = roster.is_active(planned.a) || roster.is_active(*planned.b);
            planned.length = std::max(stored.mapped().length, may_grow ? planned.length : 0);
        }
    }
    for (const auto& [index, encounter] : kept) {
        plan.encounters.push_back(encounter);
    }
}

} // namespace hexarena
