#include "lib/event/formats/rated_batches.hpp"

#include <algorithm>

#include <range/v3/view/zip.hpp>

namespace hexarena {

RatedBatches::RatedBatches(std::string_view name)
    : Format({.name = name,
              .ranking = "Ranked by rating, since the engines met different opponents.",
              .waits_for_all_games = true}) {}

void RatedBatches::add_figures(const Ledger& ledger, std::vector<Standing>& lines) const {
    const Tally tally = tally_among(ledger, find_evidence(ledger), contenders(ledger));
    const Fit fit = fit_ratings(tally, {.anchors = ledger.anchors, .errors = ErrorMethod::none});
    for (const auto& matchup : tally.matchups) {
        for (const PlayerId player : {matchup.first, matchup.second}) {
            lines[player].rating = fit.ratings[player];
        }
    }
}

Format::RankingKey RatedBatches::ranking_key(const Standing& line) const {
    // Ratings that differ only by rounding errors are equal.
    return line.rating
               ? RankingKey{1, -1.0 * line.rating->group, std::round(line.rating->elo * 100)}
               : RankingKey{};
}

std::optional<NoChampion>
RatedBatches::obstacle_to_title(const Roster& roster,
                                const std::vector<Standing>& standings) const {
    const std::optional<Rating>& leader = standings.front().rating;
    const auto is_unconnected = [&](const Standing& line) {
        return roster.is_active(line.player) &&
               (!line.rating || line.rating->group != leader->group);
    };
    return !leader || std::ranges::any_of(standings, is_unconnected)
               ? std::optional(NoChampion::unconnected)
               : std::nullopt;
}

std::vector<std::vector<bool>> find_evidence(const Ledger& ledger) {
    std::vector<TracedGame> games;
    for (const Match& match : ledger.matches()) {
        for (int number = 0; number < match.extent(); ++number) {
            games.push_back({match.player_in(Seat::first, number),
                             match.player_in(Seat::second, number),
                             match.is_evidence(number) ? match.trace(number) : GameTrace()});
        }
    }
    const std::vector<bool> is_copy = find_copies(games);
    std::vector<std::vector<bool>> is_evidence;
    for (auto copy = is_copy.begin(); const Match& match : ledger.matches()) {
        std::vector<bool>& of_match = is_evidence.emplace_back(match.extent() + 1);
        for (int number = 0; number < match.extent(); ++number, ++copy) {
            of_match[number] = match.is_evidence(number) && !*copy;
        }
    }
    return is_evidence;
}

Tally tally_among(const Ledger& ledger, const std::vector<std::vector<bool>>& is_evidence,
                  const std::vector<PlayerId>& players) {
    Tally tally{.players = static_cast<int>(players.size())};
    std::vector places(ledger.player_count, tally.players);
    for (int place = 0; place < tally.players; ++place) {
        places[players[place]] = place;
    }
    for (const auto& [match, is_counted] : ranges::views::zip(ledger.matches(), is_evidence)) {
        const int a = places[match.a];
        const int b = match.b ? places[*match.b] : tally.players;
        for (int number = 0; std::max(a, b) < tally.players && number < match.extent();
             number += 2) {
            const bool a_won = match.score(number) == GameScore::a_won;
            const bool b_won = match.score(number + 1) == GameScore::b_won;
            if (is_counted[number] && is_counted[number + 1]) {
                tally.add_pair(a, b, a_won, b_won);
            } else if (is_counted[number]) {
                tally.add_game(a, b, a_won ? 1 : 0);
            } else if (is_counted[number + 1]) {
                tally.add_game(b, a, b_won ? 1 : 0);
            }
        }
    }
    return tally;
}

std::map<std::pair<PlayerId, PlayerId>, int> next_openings(const Ledger& ledger) {
    std::map<std::pair<PlayerId, PlayerId>, int> next;
    for (const Match& match : ledger.matches()) {
        int& opening = next[std::minmax(match.a, *match.b)];
        opening = std::max(opening,
                           match.first_opening + (std::max(match.length, match.extent()) + 1) / 2);
    }
    return next;
}

} // namespace hexarena
