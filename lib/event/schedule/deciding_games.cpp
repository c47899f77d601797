#include "lib/event/schedule/deciding_games.hpp"

#include <algorithm>
#include <numeric>

namespace hexarena {

std::vector<PlayerId> contenders_in(const Ledger& ledger, const FormatSettings& format) {
    std::vector<PlayerId> players(ledger.player_count);
    std::iota(players.begin(), players.end(), 0);
    if (format.kind == TournamentFormat::gauntlet) {
        players = ledger.lineup;
        players.resize(std::min<std::size_t>(players.size(), format.challengers));
        std::ranges::sort(players);
    }
    return players;
}

DecidingGames::DecidingGames(const Ledger& ledger, const FormatSettings& format)
    : format_(format.kind), roster_(ledger.roster()), is_contender_(ledger.player_count),
      opponents_(ledger.player_count) {
    for (const PlayerId player : contenders_in(ledger, format)) {
        is_contender_[player] = true;
    }
}

void DecidingGames::add(const Match& match) {
    if (match.stage != 0) {
        return;
    }
    const auto is_forfeited = [&](const auto& players) {
        return forfeits(players.first, players.second, match, format_, roster_);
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

void DecidingGames::settle() {
    std::vector<PlayerId> remaining;
    for (PlayerId player = 0; player < std::ssize(opponents_); ++player) {
        if (is_remaining_contender(player)) {
            remaining.push_back(player);
        }
    }
    for (PlayerId player = 0; Opponent & opponent : opponents_) {
        if (format_ == TournamentFormat::gauntlet && is_contender_[player]) {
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

MatchScore DecidingGames::score(const Match& match) const {
    int games = std::min(opponents_[match.a].fewest_games, opponents_[*match.b].fewest_games);
    if (match.stage == Encounter::unscheduled) {
        games = roster_.is_active(match.a) && roster_.is_active(*match.b) ? all_games : 0;
    }
    const bool is_among_challengers =
        format_ == TournamentFormat::gauntlet && is_contender_[match.a] && is_contender_[*match.b];
    return score_match(match, format_, roster_, is_among_challengers ? 0 : games);
}

} // namespace hexarena
