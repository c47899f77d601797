#include "lib/analysis/turns/turning_points.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string_view>

#include <fmt/format.h>

#include "lib/base/core/ascii.hpp"
#include "lib/game/rules/game.hpp"

namespace hexarena {
namespace {

constexpr std::string_view proven_word = "proven";
constexpr std::string_view estimated_word = "estimated";

/// An estimate must not look like a proof.
double as_estimate(double chance) {
    return std::round(100 * std::clamp(chance, 0.01, 0.99)) / 100;
}

/// The move with its chances, unless a proof rules it out or a chance is unknown.
std::optional<TurningPoint> weigh_move(std::size_t count, Move played, const PositionProof& before,
                                       const PositionProof& after, const MoveEstimate& estimate) {
    const Colour mover = both_colours[count % 2];
    if (before.winner == other(mover) || after.winner == mover ||
        (!before.winner && !estimate.before) || (!after.winner && !estimate.after)) {
        return std::nullopt;
    }
    return TurningPoint{.number = count + 1,
                        .played = played,
                        .better = before.winning_move ? Move::stone(*before.winning_move)
                                                      : estimate.better,
                        .before = before.winner ? 1 : as_estimate(*estimate.before),
                        .after = after.winner ? 0 : as_estimate(*estimate.after),
                        .is_proven = before.winner && after.winner};
}

/// Chances move less with each stone on a larger board, so a smaller fall counts there.
bool has_turned(const TurningPoint& point, BoardSize size) {
    const double least_fall = std::clamp(19.0 / size.cell_count(), 0.145, 0.295);
    const double margin = least_fall / 4;
    return point.before - point.after >= least_fall && point.before >= 0.5 + margin &&
           point.after <= 0.5 - margin && point.better != point.played;
}

/// Reads one entry of `turning_points_text`. Returns nothing unless it fits the game.
std::optional<TurningPoint> read_turning_point(std::string_view text, const GameRecord& record) {
    const std::vector<std::string_view> words = split_words(text);
    if (words.size() != 6) {
        return std::nullopt;
    }
    const auto number = parse_number<std::size_t>(words[0]).value_or(0);
    if (number == 0 || number > record.moves.size()) {
        return std::nullopt;
    }
    const TurningPoint point{.number = number,
                             .played = record.moves[number - 1],
                             .better = parse_move(words[2]),
                             .before = parse_number<double>(words[3]).value_or(-1),
                             .after = parse_number<double>(words[4]).value_or(-1),
                             .is_proven = words[5] == proven_word};
    const bool fits = parse_move(words[1]) == point.played && 0 <= point.after &&
                      point.after < point.before && point.before <= 1;
    return fits ? std::optional(point) : std::nullopt;
}

} // namespace

std::size_t first_move_to_judge(const GameRecord& record) {
    const int ruled = record.rules.allows_swap() ? 2 : record.rules.variant.beck ? 1 : 0;
    return std::max(ruled, record.opening_length);
}

std::vector<TurningPoint> pick_turning_points(const GameRecord& record,
                                              std::span<const PositionProof> proofs,
                                              std::span<const MoveEstimate> estimates) {
    const auto proof_at = [&](std::size_t count) {
        return proofs.empty() ? PositionProof() : proofs[count];
    };
    std::vector<TurningPoint> points;
    std::vector<TurningPoint> estimated;
    for (std::size_t count = first_move_to_judge(record); count < record.moves.size(); ++count) {
        if (const auto point =
                weigh_move(count, record.moves[count], proof_at(count), proof_at(count + 1),
                           estimates.empty() ? MoveEstimate() : estimates[count]);
            point && has_turned(*point, record.rules.size)) {
            (point->is_proven ? points : estimated).push_back(*point);
        }
    }
    // Of equal falls the later is kept, since it did more to decide the game.
    std::ranges::sort(estimated, std::greater(), [](const TurningPoint& point) {
        return std::pair(point.before - point.after, point.number);
    });
    estimated.resize(std::min(estimated.size(), most_estimated_turning_points));
    for (TurningPoint& point : estimated) {
        // A record's expected lines are not validated.
        const Game game(record.rules, std::span(record.moves).first(point.number - 1));
        if (point.better && game.check(*point.better)) {
            point.better.reset();
        }
    }
    points.insert(points.end(), estimated.begin(), estimated.end());
    std::ranges::sort(points, {}, &TurningPoint::number);
    return points;
}

std::vector<MoveEstimate> stored_estimates(const GameRecord& record) {
    const Evaluations& all = record.evaluations;
    const auto has = [&](std::size_t index) { return index < all.size() && all[index]; };
    std::vector<MoveEstimate> estimates(record.moves.size());
    for (std::size_t move = 1; move < estimates.size(); ++move) {
        const auto movers_chance = [&](std::size_t index) -> double {
            return index % 2 == move % 2 ? all[index]->win_rate : 1 - all[index]->win_rate;
        };
        const auto favours_mover = [&](std::size_t index) {
            return has(index) && movers_chance(index) > 0.5;
        };
        // The opponent judges the positions on both sides of the move. The mover itself can only
        // regret the move at its next turn.
        const std::size_t first = has(move - 1) && has(move + 1) ? move - 1 : move;
        // A lead that was seen only once is noise.
        const bool was_lead_confirmed =
            (first >= 2 && favours_mover(first - 2)) || (first != move && favours_mover(move));
        if (!has(first) || !has(first + 2) || !was_lead_confirmed) {
            continue;
        }
        MoveEstimate& estimate = estimates[move];
        estimate.before = movers_chance(first);
        estimate.after = movers_chance(has(first + 4) ? first + 4 : first + 2);
        estimate.after = std::max(*estimate.after, movers_chance(first + 2));
        if (const std::vector<Move>& line = all[first]->line; first != move && line.size() > 1) {
            estimate.better = line[1];
        }
    }
    return estimates;
}

std::string turning_points_text(std::span<const TurningPoint> points) {
    std::string text;
    for (const TurningPoint& point : points) {
        text +=
            fmt::format("{}{} {} {} {} {} {}", text.empty() ? "" : ",", point.number,
                        to_string(point.played), point.better ? to_string(*point.better) : "-",
                        point.before, point.after, point.is_proven ? proven_word : estimated_word);
    }
    return text.empty() ? "none" : text;
}

std::vector<TurningPoint> recorded_turning_points(const GameRecord& record) {
    if (record.turning_points.empty()) {
        return record.evaluations.empty()
                   ? std::vector<TurningPoint>()
                   : pick_turning_points(record, {}, stored_estimates(record));
    }
    std::vector<TurningPoint> points;
    for (const std::string_view part : split(record.turning_points, ',')) {
        if (const auto point = read_turning_point(part, record);
            point && (points.empty() || points.back().number < point->number)) {
            points.push_back(*point);
        }
    }
    return points;
}

} // namespace hexarena
