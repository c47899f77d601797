#include "lib/analysis/losses/mistakes.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "lib/analysis/review/estimates.hpp"
#include "lib/game/rules/game.hpp"
#include "lib/search/solver.hpp"

namespace hexarena {
namespace {

/// Each of the five ways has this chance of a false alarm, which its groups share.
constexpr double false_alarm_rate = 0.01;

/// A group's place in the list, and its name.
using GroupKey = std::pair<int, std::string>;

struct Grouping {
    const char* by;
    std::function<std::optional<GroupKey>(const OwnGame&)> group_of;
    /// A group is compared only with games that have the same opponent, or the same seat.
    bool allows_for_opponent = true;
    bool allows_for_seat = true;
};

ScoreBreakdown group_scores(std::span<const OwnGame> games, const Grouping& grouping) {
    using StratumKey = std::pair<std::string_view, Seat>;
    std::map<StratumKey, Proportion> totals;
    std::map<GroupKey, std::map<StratumKey, Proportion>> groups;
    for (const OwnGame& game : games) {
        if (const auto group = grouping.group_of(game)) {
            const StratumKey stratum{
                grouping.allows_for_opponent ? std::string_view(game.opponent()) : "",
                grouping.allows_for_seat ? game.seat : Seat::first};
            totals[stratum].add(game.is_won());
            groups[*group][stratum].add(game.is_won());
        }
    }
    ScoreBreakdown breakdown{grouping.by};
    for (const auto& [key, parts] : groups) {
        GroupScore& score = breakdown.groups.emplace_back(GroupScore{key.second});
        std::vector<Stratum> strata;
        for (const auto& [stratum, wins] : parts) {
            strata.push_back({wins, totals[stratum]});
            score.wins += wins;
        }
        const auto [expected, p_value] = test_group_difference(strata);
        score.expected_share = expected / static_cast<double>(score.wins.trials);
        score.p_value = p_value;
        score.stands_out = p_value * static_cast<double>(groups.size()) < false_alarm_rate;
    }
    return breakdown;
}

std::optional<GroupKey> swap_group(const OwnGame& game) {
    const GameRecord& record = game.record;
    const auto swapped = swap_decision(record.rules, record.moves, record.opening_length);
    if (!swapped) {
        return std::nullopt;
    }
    if (game.seat == Seat::second) {
        return *swapped ? GroupKey{0, "it swapped"} : GroupKey{1, "it did not swap"};
    }
    return *swapped ? GroupKey{2, "the opponent swapped"}
                    : GroupKey{3, "the opponent did not swap"};
}

/// A first move counts with its rotation.
std::optional<GroupKey> opening_group(const GameRecord& record, bool names_board) {
    if (record.moves.empty()) {
        return std::nullopt;
    }
    const std::string move =
        to_string(canonical_rotation(std::span(record.moves).first(1), record.rules.size));
    return GroupKey{0, names_board ? fmt::format("{} on {}", move, to_string(record.rules.size))
                                   : move};
}

/// The longest game of each quarter. All are even, because the first seat wins after an odd number
/// of moves and the second after an even one.
std::set<int> length_limits(std::span<const OwnGame> games) {
    std::vector<int> lengths(games.size());
    std::ranges::transform(games, lengths.begin(), [](const OwnGame& game) {
        return static_cast<int>(game.record.moves.size() + 1) / 2 * 2;
    });
    std::ranges::sort(lengths);
    std::set<int> limits;
    for (std::size_t quarter = 1; quarter <= 4 && !lengths.empty(); ++quarter) {
        limits.insert(lengths[(quarter * lengths.size() - 1) / 4]);
    }
    return limits;
}

GroupKey length_group(const GameRecord& record, const std::set<int>& limits) {
    const auto limit = limits.lower_bound(static_cast<int>(record.moves.size()));
    return {*limit, limit == limits.begin()
                        ? fmt::format("up to {} moves", *limit)
                        : fmt::format("{} to {} moves", *std::prev(limit) + 1, *limit)};
}

/// The moves that are proven to win, with the one that is `known` to, row by row.
std::vector<Cell> proven_wins(const Game& game, std::optional<Move> known, std::int64_t work) {
    std::vector<Cell> wins;
    if (Budget budget{.most_work = work}; work > 0) {
        wins = solve_every_move(game.board(), game.colour_to_move(), budget).winning;
    }
    if (known && std::ranges::count(wins, known->cell) == 0) {
        wins.push_back(known->cell);
        std::ranges::sort(wins, {}, [&](Cell cell) { return game.board().size().index_of(cell); });
    }
    return wins;
}

/// A result counts against an evaluation only if the game was decided by play.
std::optional<Misjudgement> misjudgement_at(const OwnGame& game, const GameReview& review,
                                            std::size_t count) {
    const GameRecord& record = game.record;
    const std::optional<Colour> proven = review.positions[count + 1].winner;
    const Reason reason = record.result->reason;
    if (count >= record.evaluations.size() || !record.evaluations[count] ||
        (!proven && (is_fault(reason) || reason == Reason::forfeit || reason == Reason::ruling))) {
        return std::nullopt;
    }
    const double chance = record.evaluations[count]->win_rate;
    const bool wins = proven ? proven == colour_of(game.seat) : game.is_won();
    if (wins ? chance >= 0.5 : chance <= 0.5) {
        return std::nullopt;
    }
    return Misjudgement{count + 1, chance, proven.has_value()};
}

} // namespace

std::vector<ScoreBreakdown> break_down_score(std::span<const OwnGame> games) {
    using Line = const OwnGame&;
    const bool has_several_boards = std::ranges::any_of(games, [&](Line game) {
        return game.record.rules.size != games.front().record.rules.size;
    });
    const std::set<int> limits = length_limits(games);
    const std::vector<Grouping> groupings{
        {.by = "seat",
         .group_of = [](Line game) { return GroupKey(0, name_of(game.seat)); },
         .allows_for_seat = false},
        {"swap", swap_group},
        {"opening", [&](Line game) { return opening_group(game.record, has_several_boards); }},
        {.by = "opponent",
         .group_of = [](Line game) { return GroupKey(0, game.opponent()); },
         .allows_for_opponent = false},
        {"length", [&](Line game) { return length_group(game.record, limits); }}};
    std::vector<ScoreBreakdown> breakdowns(groupings.size());
    std::ranges::transform(groupings, breakdowns.begin(), std::bind_front(group_scores, games));
    return breakdowns;
}

GameMistakes find_mistakes(const OwnGame& game, const MistakeEffort& effort) {
    const GameRecord& record = game.record;
    GameReview review = review_game(record, effort.proofs);
    estimate_by_search(review, effort.estimate_seconds, 1);
    check_better_moves(review, effort.proofs);
    const Colour own = colour_of(game.seat);
    const auto phase_of = [&](std::size_t count) {
        return phase_names.size() * count / record.moves.size();
    };
    GameMistakes found{.is_searched = review.estimator == Estimator::search,
                       .was_lost_while_winning = !game.is_won() && review.was_lost_while_winning()};
    for (std::size_t count = record.opening_length; count < record.moves.size(); ++count) {
        if (chooser_of(record.rules, count) != game.seat) {
            continue;
        }
        if (const auto wrong = misjudgement_at(game, review, count);
            wrong &&
            (!found.worst_misjudgement || wrong->error() > found.worst_misjudgement->error())) {
            found.worst_misjudgement = wrong;
        }
        const std::optional<Colour> after = review.positions[count + 1].winner;
        if (review.positions[count].winner == own && after) {
            found.thrown[phase_of(count)].add(after != own);
        }
    }
    const auto thrown = std::ranges::count(review.thrown_wins(), own, &TurningPoint::colour);
    for (const TurningPoint& point : review.turning_points) {
        if (point.colour() == own && point.is_proven) {
            const std::int64_t work = std::min(10 * effort.proofs.each, effort.all_moves / thrown);
            found.mistakes.push_back(
                {point.number, phase_of(point.number - 1),
                 proven_wins(review.game_after(point.number - 1), point.better, work)});
        } else if (point.colour() == own) {
            found.estimated_mistakes.push_back(point);
        }
    }
    return found;
}

} // namespace hexarena
