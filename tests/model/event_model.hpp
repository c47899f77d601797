#pragma once

// The rules of docs/standings.md a second time, as plainly as possible and game by game. It shares
// no code with lib/event. Only the Swiss, adaptive and ladder pairings, who opens a match,
// the places of entered games and the Elo table are told to it.

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lib/ratings/stats/sprt.hpp"

namespace hexarena::test {

struct EventModel {
    static constexpr int nobody = -1;
    static constexpr int extra = -1; ///< The stage of a game that no schedule asked for.

    struct Pairing {
        int stage = 0;
        int low = 0; ///< The players' numbers; the same twice for a bye.
        int high = 0;

        bool has(int player) const { return player == low || player == high; }
        int rival_of(int player) const { return low + high - player; }
        auto operator<=>(const Pairing&) const = default;
    };
    struct Leaver {
        std::string terms; ///< stand, forfeit or annul
        int when = 0;
    };
    struct Line {
        int points = 0;
        int wins = 0;
        int losses = 0;
        int forfeit_wins = 0;
        int forfeit_losses = 0;
        int byes = 0;
        int reach = 0;
        int rank = 0;
        int deciding_points = 0;
    };
    /// All that follows from the facts.
    struct Verdict {
        std::map<Pairing, int> lengths;
        std::set<std::pair<Pairing, int>> open; ///< Games to be played, with their numbers.
        std::vector<Line> lines;
        std::map<Pairing, int> winners; ///< Of a knockout's matches.
        std::set<int> champions;
        bool complete = false;
        SprtVerdict sprt = SprtVerdict::inconclusive;
    };

    std::string format;
    int games = 2;
    int playoffs = 0;
    int rounds = 1;
    int challengers = 1;
    SprtSettings sprt;
    int players = 0;
    std::vector<int> lineup;
    std::map<int, Leaver> leavers;
    std::map<Pairing, std::map<int, int>> results; ///< The winner of each game, by its number.
    std::map<Pairing, int> openers;
    /// The lengths of league matches as last promised, and the Swiss or adaptive pairings.
    std::map<Pairing, int> promised;

    /// Each rated player's group and Elo, in hundredths.
    std::map<int, std::pair<int, double>> ratings;

    bool ranks_by_rating() const { return format == "adaptive" || format == "ladder"; }
    bool is_contender(int player) const {
        return format != "gauntlet" || (is_listed(player) && seed_of(player) < challengers);
    }

    static Pairing pairing(int stage, int a, int b) {
        return {stage, std::min(a, b), std::max(a, b)};
    }

    bool is_in(int player) const { return !leavers.contains(player); }
    bool has_terms(int player, const std::string& terms) const {
        return !is_in(player) && leavers.at(player).terms == terms;
    }
    bool left_first(int player, int rival) const {
        return !is_in(player) &&
               (is_in(rival) || leavers.at(player).when <= leavers.at(rival).when);
    }
    bool is_listed(int player) const { return std::ranges::count(lineup, player) > 0; }
    int seed_of(int player) const {
        return static_cast<int>(std::ranges::find(lineup, player) - lineup.begin());
    }

    int first_seat(Pairing match, int number) const {
        const int better = seed_of(match.low) <= seed_of(match.high) ? match.low : match.high;
        const int opener = openers.contains(match) ? openers.at(match) : better;
        return number % 2 == 0 ? opener : match.rival_of(opener);
    }

    std::optional<int> result(Pairing match, int number) const {
        const bool has = results.contains(match) && results.at(match).contains(number);
        return has ? std::optional(results.at(match).at(number)) : std::nullopt;
    }

    /// The last stage in which a game has a result.
    int last_stage_begun() const {
        int last = -1;
        for (const auto& [match, winners] : results) {
            last = winners.empty() ? last : std::max(last, match.stage);
        }
        return last;
    }

    /// Brings the promises of a league up to date, after anything has happened.
    void renew_promises();

    Verdict verdict() const;
};

} // namespace hexarena::test
