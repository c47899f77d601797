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
    int number = 0;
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
                {match, *winner, *winner == nobody ? nobody : match.rival_of(*winner), number});
            return;
        }
        if (model_.is_in(match.low) && model_.is_in(match.high)) {
            verdict_.open.insert({match, number});
        }
        const std::size_t before = points_.size();
        for (const int player : {match.low, match.high}) {
            const int rival = match.rival_of(player);
            if (model_.left_first(player, rival) &&
                (always_forfeits || model_.has_terms(player, "forfeit"))) {
                points_.push_back({match, model_.left_first(rival, player) ? nobody : rival, player,
                                   number, true});
            }
        }
        if (points_.size() == before && !verdict_.open.contains({match, number})) {
            dropped_.push_back({.match = match, .number = number});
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

    /// Whether two players have played, have forfeited or can still play every game up to this one.
    bool had_chance(int one, int another, int last) const {
        const Pairing match = EventModel::pairing(0, one, another);
        for (int number = 0; number <= last; ++number) {
            const auto is_this = [&](const Point& point) {
                return point.match == match && point.number == number;
            };
            if (!verdict_.open.contains({match, number}) &&
                std::ranges::none_of(points_, is_this)) {
                return false;
            }
        }
        return true;
    }

    /// A point decides if every remaining contender could play for the same one.
    bool decides(const Point& point) const {
        const auto [stage, low, high] = point.match;
        const bool is_gauntlet = model_.format == "gauntlet";
        if ((!is_gauntlet && model_.format != "round-robin") || stage > 0) {
            return true;
        }
        if (is_gauntlet && model_.is_contender(low) && model_.is_contender(high)) {
            return false;
        }
        if (stage == EventModel::extra) {
            return model_.is_in(low) && model_.is_in(high);
        }
        const bool has_remaining = model_.is_in(low) || model_.is_in(high);
        for (int contender = 0; contender < model_.players; ++contender) {
            for (int rival = 0; rival < model_.players; ++rival) {
                const bool is_alike = is_gauntlet
                                          ? point.match.has(rival) && !model_.is_contender(rival)
                                      : model_.is_in(rival) ? has_remaining
                                                            : point.match.has(rival);
                if (is_alike && contender != rival && model_.is_in(contender) &&
                    model_.is_contender(contender) && !had_chance(contender, rival, point.number)) {
                    return false;
                }
            }
        }
        return true;
    }

    int points_of(int player, const auto& counts) const {
        return static_cast<int>(std::ranges::count_if(points_, [&](const Point& point) {
            return point.winner == player && counts(point.match) && decides(point);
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
                verdict_.lines[match.low].deciding_points += length;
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
        if (!has_winner_) {
            return;
        }
        title_holders_ = {champion};
        std::optional<Pairing> last;
        for (const auto& [match, winner] : verdict_.winners) {
            last = winner == champion ? match : last;
        }
        if (last && stayed_tied_.contains(*last)) {
            title_holders_ = {last->low, last->high};
            verdict_.winners[*last] = nobody;
            verdict_.lines[champion].reach = last->stage;
        }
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
        if (missing == 0) {
            stayed_tied_.insert(match);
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
                line.deciding_points += decides(point) ? 1 : 0;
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
        double games = static_cast<double>(std::ranges::count_if(
            dropped_, [&](const Point& game) { return game.match.has(player) && decides(game); }));
        double head_to_head = 0;
        double sonneborn_berger = 0;
        std::map<Pairing, double> opponents;
        for (const Point& point : points_) {
            if (point.match.has(player) && decides(point)) {
                games += point.winner == player || point.loser == player ? 1 : 0;
                const int rivals = verdict_.lines[point.match.rival_of(player)].deciding_points;
                opponents[point.match] = rivals;
                sonneborn_berger += point.winner == player ? rivals : 0;
                head_to_head += point.winner == player && rivals == line.deciding_points ? 1 : 0;
            }
        }
        double buchholz = 0;
        for (const auto& [match, points] : opponents) {
            buchholz += points;
        }
        const double in = model_.has_terms(player, "annul") ? 0 : 1;
        const double points = line.deciding_points;
        const double reach = line.reach;
        if (model_.format == "swiss") {
            return {in, points, buchholz, sonneborn_berger};
        }
        if (model_.format == "knockout") {
            return {in, title_holders_.contains(player) ? 1.0 : 0.0, reach};
        }
        if (model_.format == "gauntlet") {
            return {in, points == 0 ? 0 : points / games};
        }
        if (model_.ranks_by_rating()) {
            const auto rating = model_.ratings.find(player);
            return rating == model_.ratings.end()
                       ? std::vector{in}
                       : std::vector{in, -1.0 * rating->second.first, rating->second.second};
        }
        return {in, points, reach, head_to_head, sonneborn_berger};
    }

    void rank() {
        std::vector<int> contenders;
        std::vector<std::vector<double>> merits;
        for (int player = 0; player < model_.players; ++player) {
            merits.push_back(merit(player));
            if (model_.is_contender(player)) {
                contenders.push_back(player);
            }
        }
        std::set<int> leaders;
        for (const int player : contenders) {
            int& rank = verdict_.lines[player].rank = 1;
            for (const int rival : contenders) {
                rank += merits[rival] > merits[player] ? 1 : 0;
            }
            if (rank == 1 && !model_.has_terms(player, "annul")) {
                leaders.insert(player);
            }
        }
        if (verdict_.complete && has_winner_ && !leaders.empty() &&
            is_contest(contenders, *leaders.begin())) {
            verdict_.champions = leaders;
        }
    }

    bool is_contest(std::vector<int> contenders, int leader) const {
        std::erase_if(contenders, [&](int player) { return model_.has_terms(player, "annul"); });
        if (model_.format == "gauntlet" && contenders.size() == 1) {
            return false;
        }
        std::erase_if(contenders, [&](int player) { return !model_.is_in(player); });
        const auto is_comparable = [&](int player) {
            return !model_.ranks_by_rating() ||
                   (model_.ratings.contains(player) && model_.ratings.contains(leader) &&
                    model_.ratings.at(player).first == model_.ratings.at(leader).first);
        };
        return !contenders.empty() && std::ranges::all_of(contenders, is_comparable);
    }

    const EventModel& model_;
    Verdict verdict_;
    std::vector<Point> points_;
    std::vector<Point> dropped_; ///< Games that nobody will play or forfeit.
    bool has_winner_ = true;
    std::set<Pairing> stayed_tied_;
    std::set<int> title_holders_;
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
                              (format == "round-robin" || is_contender(low) != is_contender(high));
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
