#include "tests/model/event_model.hpp"

#include <bit>

namespace hexarena::test {
namespace {

using Pairing = EventModel::Pairing;
using Verdict = EventModel::Verdict;
constexpr int nobody = EventModel::nobody;
constexpr int not_yet_known = -2;

/// One game's worth of points.
struct Point {
    Pairing match;
    int winner = nobody;
    int loser = nobody;
    bool is_forfeit = false;
};

class Judge {
public:
    explicit Judge(const EventModel& model) : model_(model) {
        verdict_.lines.resize(model.players);
    }

    Verdict run() {
        if (model_.format == "knockout") {
            play_knockout();
        } else {
            play_matches();
        }
        if (model_.format == "round-robin") {
            play_playoffs();
        }
        verdict_.complete = verdict_.open.empty();
        fill_lines();
        rank();
        return verdict_;
    }

private:
    bool is_annulled(Pairing match) const {
        return model_.has_terms(match.low, "annul") || model_.has_terms(match.high, "annul");
    }

    /// Scores one game, or notes that it is still to be played.
    void take_game(Pairing match, int number, bool always_forfeits) {
        if (const auto winner = model_.result(match, number)) {
            points_.push_back(
                {match, *winner, *winner == nobody ? nobody : match.rival_of(*winner)});
            return;
        }
        if (model_.is_in(match.low) && model_.is_in(match.high)) {
            verdict_.open.insert({match, number});
        }
        for (const int player : {match.low, match.high}) {
            const int rival = match.rival_of(player);
            if (model_.left_first(player, rival) &&
                (always_forfeits || model_.has_terms(player, "forfeit"))) {
                points_.push_back(
                    {match, model_.left_first(rival, player) ? nobody : rival, player, true});
            }
        }
    }

    void take_match(Pairing match, int length, bool always_forfeits) {
        verdict_.lengths[match] = length;
        for (int number = 0; number < 100 && !is_annulled(match); ++number) {
            if (number < length || model_.result(match, number)) {
                take_game(match, number, always_forfeits);
            }
        }
    }

    int points_of(int player, const auto& counts) const {
        return static_cast<int>(std::ranges::count_if(points_, [&](const Point& point) {
            return point.winner == player && counts(point.match);
        }));
    }

    void play_matches() {
        std::map<Pairing, int> lengths = model_.promised;
        if (model_.format == "sprt") {
            lengths = {{EventModel::pairing(0, 0, 1), sprt_length()}};
        }
        for (const auto& [match, winners] : model_.results) {
            if (match.stage <= 0 || model_.format != "round-robin") {
                lengths.try_emplace(match, 0);
            }
        }
        for (const auto& [match, length] : lengths) {
            if (match.low != match.high) {
                take_match(match, length, model_.format == "swiss");
            } else if (!is_annulled(match)) {
                ++verdict_.lines[match.low].byes;
                verdict_.lines[match.low].points += length;
            }
        }
    }

    int sprt_length() {
        const Pairing match = EventModel::pairing(0, 0, 1);
        PairCounts pairs;
        for (int number = 0; !is_annulled(match); number += 2) {
            const auto out = model_.result(match, number);
            const auto back = model_.result(match, number + 1);
            if (!out || !back) {
                break;
            }
            if (out != nobody && back != nobody) {
                pairs.add((out == 0 ? 1 : 0) + (back == 0 ? 1 : 0));
                verdict_.sprt = sprt_verdict(pairs, model_.sprt);
            }
            if (verdict_.sprt != SprtVerdict::inconclusive) {
                return number + 2;
            }
        }
        return model_.games;
    }

    void play_playoffs() {
        std::vector<int> leaders;
        for (int player = 0; player < model_.players; ++player) {
            if (!model_.has_terms(player, "annul")) {
                leaders.push_back(player);
            }
        }
        for (int stage = 0; verdict_.open.empty() && leaders.size() > 1; ++stage) {
            const auto points = [&](int player) {
                return points_of(player,
                                 [&](Pairing match) { return std::max(match.stage, 0) == stage; });
            };
            const int most = points(std::ranges::max(leaders, {}, points));
            std::erase_if(leaders, [&](int player) { return points(player) < most; });
            std::set<Pairing> playoff;
            bool has_begun = false;
            for (const int player : leaders) {
                verdict_.lines[player].reach = stage;
                for (const int rival : leaders) {
                    if (const Pairing match{stage + 1, player, rival}; player < rival) {
                        playoff.insert(match);
                        has_begun |= model_.result(match, 0) || model_.result(match, 1);
                    }
                }
            }
            if (stage >= model_.playoffs && !has_begun) {
                return;
            }
            for (const Pairing match : playoff) {
                take_match(match, 2, true);
            }
        }
    }

    void play_knockout() {
        const int size = static_cast<int>(std::bit_ceil(model_.lineup.size()));
        const int champion = winner_of_part(0, size, 1);
        has_winner_ = champion >= 0;
    }

    /// Who comes out of the part of the bracket that `seed` heads, when `parts` parts are left.
    int winner_of_part(int seed, int size, int parts) {
        if (parts == size) {
            const bool exists = seed < model_.players && !model_.has_terms(seed, "annul");
            return exists ? seed : nobody;
        }
        const int one = winner_of_part(seed, size, 2 * parts);
        const int another = winner_of_part(2 * parts - 1 - seed, size, 2 * parts);
        const int stage = std::countr_zero(static_cast<unsigned>(size / parts)) - 1;
        int winner = std::max(one, another);
        if (one == not_yet_known || another == not_yet_known) {
            winner = not_yet_known;
        } else if (one != nobody && another != nobody) {
            const Pairing match = EventModel::pairing(stage, one, another);
            winner = verdict_.winners[match] = play_knockout_match(match);
        }
        if (winner >= 0) {
            verdict_.lines[winner].reach = stage + 1;
        }
        return winner;
    }

    /// Plays on until the match is over, or would be if the missing games all went to one player.
    int play_knockout_match(Pairing match) {
        const auto points = [&](int player) {
            return points_of(player, [&](Pairing other) { return other == match; });
        };
        const bool both_left =
            model_.left_first(match.low, match.high) && model_.left_first(match.high, match.low);
        int unknown = 0;
        int missing = 0;
        int& length = verdict_.lengths[match];
        for (;; ++length) {
            const int lead = std::abs(points(match.low) - points(match.high)) + unknown;
            const int beyond = length - model_.games;
            if (beyond < 0 ? lead > -beyond
                           : beyond % 2 == 0 && (lead > 0 || beyond == 2 * model_.playoffs)) {
                break;
            }
            take_game(match, length, true);
            if (!model_.result(match, length)) {
                ++missing;
                unknown += both_left || verdict_.open.contains({match, length}) ? 1 : 0;
            }
        }
        if (unknown > 0) {
            return both_left ? nobody : not_yet_known;
        }
        if (points(match.low) != points(match.high)) {
            return points(match.low) > points(match.high) ? match.low : match.high;
        }
        return missing > 0 && model_.left_first(match.low, match.high) ? match.high : match.low;
    }

    void fill_lines() {
        if (model_.format == "round-robin") {
            std::erase_if(points_, [](const Point& point) { return point.match.stage > 0; });
        }
        for (const Point& point : points_) {
            if (point.winner != nobody) {
                EventModel::Line& line = verdict_.lines[point.winner];
                ++line.points;
                ++(point.is_forfeit ? line.forfeit_wins : line.wins);
            }
            if (point.loser != nobody) {
                EventModel::Line& line = verdict_.lines[point.loser];
                ++(point.is_forfeit ? line.forfeit_losses : line.losses);
            }
        }
        for (int player = 0; player < model_.players && model_.format == "swiss"; ++player) {
            std::map<int, int> missed;
            for (const auto& [match, length] : model_.promised) {
                missed[match.stage] = length;
            }
            for (const auto& [match, length] : model_.promised) {
                if (match.has(player)) {
                    missed.erase(missed.begin(), missed.upper_bound(match.stage));
                }
            }
            for (const auto& [stage, length] : missed) {
                verdict_.lines[player].forfeit_losses +=
                    model_.has_terms(player, "forfeit") ? length : 0;
            }
        }
    }

    std::vector<double> merit(int player) const {
        const EventModel::Line& line = verdict_.lines[player];
        double head_to_head = 0;
        double sonneborn_berger = 0;
        std::map<Pairing, double> opponents;
        for (const Point& point : points_) {
            if (point.match.has(player)) {
                const int rivals = verdict_.lines[point.match.rival_of(player)].points;
                opponents[point.match] = rivals;
                sonneborn_berger += point.winner == player ? rivals : 0;
                head_to_head += point.winner == player && rivals == line.points ? 1 : 0;
            }
        }
        double buchholz = 0;
        for (const auto& [match, points] : opponents) {
            buchholz += points;
        }
        const double in = model_.has_terms(player, "annul") ? 0 : 1;
        const double points = line.points;
        const double reach = line.reach;
        if (model_.format == "swiss") {
            return {in, points, buchholz, sonneborn_berger};
        }
        if (model_.format == "knockout") {
            return {in, reach};
        }
        if (model_.format == "gauntlet" || model_.format == "adaptive") {
            return {in, points == 0 ? 0 : points / (points + line.losses + line.forfeit_losses)};
        }
        return {in, points, reach, head_to_head, sonneborn_berger};
    }

    void rank() {
        for (int player = 0; player < model_.players; ++player) {
            int& rank = verdict_.lines[player].rank = 1;
            for (int rival = 0; rival < model_.players; ++rival) {
                rank += merit(rival) > merit(player) ? 1 : 0;
            }
            if (rank == 1 && verdict_.complete && has_winner_ &&
                !model_.has_terms(player, "annul")) {
                verdict_.champions.insert(player);
            }
        }
    }

    const EventModel& model_;
    Verdict verdict_;
    std::vector<Point> points_;
    bool has_winner_ = true;
};

} // namespace

void EventModel::renew_promises() {
    if (format != "round-robin" && format != "gauntlet") {
        return;
    }
    for (int high = 1; high < players; ++high) {
        for (int low = 0; low < high; ++low) {
            const auto is_in_field = [&](int player) {
                return is_listed(player) &&
                       (format == "gauntlet" || is_in(player) || has_terms(player, "forfeit"));
            };
            const bool meet = is_in_field(low) && is_in_field(high) &&
                              (format == "round-robin" || low == lineup[0] || high == lineup[0]);
            const bool is_forfeited = (left_first(low, high) && has_terms(low, "forfeit")) ||
                                      (left_first(high, low) && has_terms(high, "forfeit"));
            int& length = promised[{0, low, high}];
            if (!is_forfeited || length == 0) {
                length = meet ? games : 0;
            } else if (meet && (is_in(low) || is_in(high))) {
                length = std::max(length, games);
            }
        }
    }
}

Verdict EventModel::verdict() const {
    return Judge(*this).run();
}

} // namespace hexarena::test
