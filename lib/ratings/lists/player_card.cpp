#include "lib/ratings/lists/player_card.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/text/unicode.hpp"
#include "lib/game/rules/game.hpp"
#include "lib/ratings/lists/rating_notes.hpp"

namespace hexarena {
namespace {

std::vector<ScoreLine> most_played_first(const std::map<std::string, ScoreLine>& by_label) {
    std::vector<ScoreLine> lines;
    lines.reserve(by_label.size());
    for (const auto& [label, line] : by_label) {
        lines.push_back({label, line.games, line.wins});
    }
    std::ranges::stable_sort(lines, std::greater(), &ScoreLine::games);
    return lines;
}

std::vector<RatingAtStep> monthly_ratings(const RatingList& list, int player) {
    const GameTimes times{list.time_source};
    std::vector<RatingAtStep> steps;
    steps.reserve(list.months[player].size());
    for (const MonthlyRating& then : list.months[player]) {
        steps.push_back({times.label(first_day_of_month(then.month), Period::month),
                         {then.rating},
                         then.games});
    }
    return steps;
}

} // namespace

Comparison compare(const ResultSet& results, const RatingList& list, const std::string& player,
                   const std::vector<std::string>& opponents) {
    const int number = results.player_named(player, "--name");
    std::vector<HeadToHead> meetings(list.names.size());
    for (const RatedGame& game : results.games()) {
        if (game.first == number || game.second == number) {
            HeadToHead& meeting = meetings[game.first == number ? game.second : game.first];
            ++meeting.games;
            meeting.wins += game.first == number ? game.first_score : 1 - game.first_score;
        }
    }
    Comparison comparison{list.names[number],
                          {},
                          {"The lead, in Elo, rests on all the games; Games and Wins are those "
                           "between the two. LOS is the chance of being the stronger."}};
    const auto add = [&](int other) {
        HeadToHead& meeting = comparison.opponents.emplace_back(meetings[other]);
        meeting.opponent = list.names[other];
        meeting.lead = list.fit.difference(number, other);
    };
    for (const std::string& name : opponents) {
        add(results.player_named(name, "--against"));
    }
    for (const ListedPlayer& other : list.players) {
        if (opponents.empty() && other.number != number) {
            add(other.number);
        }
    }
    if (std::string note = model_note(list); !note.empty()) {
        comparison.notes.push_back(std::move(note));
    }
    for (std::string& note : caveats_of(list)) {
        comparison.notes.push_back(std::move(note));
    }
    return comparison;
}

PlayerScoreCounter::PlayerScoreCounter(std::string_view name) : key_(folded(name)) {}

void PlayerScoreCounter::add(const GameRecord& record, const RatedGame& rated, bool is_whole) {
    for (const Seat seat : both_seats) {
        const auto [alike, is_new] =
            is_alike_.try_emplace(seat == Seat::first ? rated.first : rated.second);
        if (is_new) {
            alike->second = !key_ || folded(normal_name(record.players[seat])) == key_;
        }
        if (alike->second) {
            add_seat(record, rated, is_whole, seat == Seat::first);
        }
    }
}

void PlayerScoreCounter::add_seat(const GameRecord& record, const RatedGame& rated, bool is_whole,
                                  bool is_first) {
    auto& [opponents, boards, openings, swaps] = counts_[is_first ? rated.first : rated.second];
    const auto count = [&](ScoreLine& line) {
        ++line.games;
        line.wins += is_first ? rated.first_score : 1 - rated.first_score;
    };
    count(opponents[is_first ? rated.second : rated.first]);
    if (!is_whole) {
        return;
    }
    const std::string board = to_string(record.rules.size);
    count(boards[board]);
    if (!record.moves.empty()) {
        const bool has_swap = record.moves.size() > 1 && record.moves[1].is_swap();
        const char* role = is_first ? "opened" : has_swap ? "swapped" : "answered";
        count(openings[fmt::format("{}, {} {}", board, role, to_string(record.moves.front()))]);
    }
    if (const auto swapped = swap_decision(record.rules, record.moves, record.opening_length)) {
        const char* as_first = *swapped ? "was swapped" : "was not swapped";
        const char* as_second = *swapped ? "swapped" : "did not swap";
        count(swaps[is_first ? as_first : as_second]);
    }
}

PlayerScores PlayerScoreCounter::scores(int player, const std::vector<std::string>& names) const {
    const auto found = counts_.find(player);
    if (found == counts_.end()) {
        return {};
    }
    const Counts& counts = found->second;
    Lines opponents;
    for (const auto& [opponent, line] : counts.opponents) {
        opponents[names[opponent]] = line;
    }
    return {most_played_first(opponents), most_played_first(counts.boards),
            most_played_first(counts.openings), most_played_first(counts.swaps)};
}

RatingAtStep rating_at(const std::string& label, const ListedPlayer& player) {
    return {label, player.rating, player.games, remark_on(player)};
}

Peak peak_of(const RatingList& list, const ListedPlayer& player, const Timeline& timeline,
             std::span<const RatingAtStep> steps) {
    const bool is_monthly = list.options.model == RatingModel::history;
    const std::string at = !is_monthly && timeline.counts_games()                ? "after game "
                           : list.time_source == GameTimes::Source::game_numbers ? "near game "
                                                                                 : "in ";
    Peak peak{rating_at(timeline.steps.back().label, player), "now"};
    std::vector<RatingAtStep> months;
    if (is_monthly) {
        months = monthly_ratings(list, player.number);
        steps = months;
        peak = {rating_at(months.back().label, player), at + months.back().label};
    }
    // The last step may differ from the current rating by the tolerance of the fit.
    constexpr double tolerance = 0.005;
    for (const RatingAtStep& step : steps) {
        if (step.games >= least_established_games && step.rating.bound == Bound::none &&
            step.rating.elo > peak.rating.elo + tolerance) {
            peak = {step, at + step.label};
        }
    }
    return peak;
}

std::optional<Period> period_for_player(const ResultSet& results, int player) {
    const GameTimes times = results.times();
    std::vector<Day> days;
    for (std::size_t index = 0; index < times.days.size(); ++index) {
        if (results.games()[index].first == player || results.games()[index].second == player) {
            days.push_back(times.days[index]);
        }
    }
    return automatic_period(days);
}

} // namespace hexarena
