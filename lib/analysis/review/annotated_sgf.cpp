#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "formats/games/sgf/annotations.hpp"
#include "formats/games/sgf/values.hpp"
#include "formats/games/sgf/writer.hpp"
#include "formats/sgf/tree.hpp"
#include "lib/analysis/review/game_review.hpp"
#include "lib/base/core/ascii.hpp"
#include "lib/engines/gtp/advice.hpp"

namespace hexarena {
namespace {

constexpr std::string_view reviewer = "Hexarena review";

std::string comment_on_position(const GameReview& review, std::size_t count,
                                std::string_view engine) {
    const ReviewedPosition& position = review.positions[count];
    std::string text;
    if (position.winner) {
        text += fmt::format("{} has a proven win{}.\n", capital_name(*position.winner),
                            count == review.proven_from() ? ", and keeps it from here on" : "");
    }
    const Advice& advice = position.advice;
    if (advice.move) {
        text += fmt::format("{} would play {} next.\n", engine, to_string(*advice.move));
    }
    if (advice.win_rate) {
        text += fmt::format("{} gives Black {:.0f}%.\n", engine,
                            100 * chance_for_black(*advice.win_rate, count));
    }
    if (advice.winner && advice.winner != position.winner) {
        text +=
            fmt::format("{} claims a proof that {} wins.\n", engine, capital_name(*advice.winner));
    }
    return text;
}

/// Marks the move as bad or doubtful, adds a variation with the better move, and returns the move's
/// comment.
std::string mark_turning_point(SgfTree& tree, const TurningPoint& point) {
    const auto node = static_cast<SgfTree::Node>(point.number);
    const std::string mover(capital_name(point.colour()));
    tree.add(node, point.is_proven ? "BM" : "DO", point.is_proven ? "2" : "");
    std::string text =
        point.is_proven
            ? "This throws away a proven win"
            : fmt::format(
                  "Estimated turning point, at which {}'s chance falls from {:.0f}% to {:.0f}%",
                  mover, 100 * point.before, 100 * point.after);
    if (point.better) {
        const std::string better = to_string(*point.better);
        const bool wins = point.before == 1;
        const SgfTree::Node variation = tree.add_node(node - 1);
        tree.add(variation, id_of(point.colour()), better);
        tree.add(variation, "C",
                 wins ? mover + " has a proven win."
                      : fmt::format("{} has an estimated chance of {:.0f}%.", mover,
                                    100 * point.before));
        text += fmt::format(": {} {}", better, wins ? "wins" : "looks better");
    }
    return text + ".\n";
}

SgfTree tree_of_verdicts(const GameReview& review, std::string_view engine) {
    SgfTree tree = to_sgf_tree(review.record);
    std::vector<std::string> comments(review.positions.size());
    for (const TurningPoint& point : review.turning_points) {
        comments[point.number] = mark_turning_point(tree, point);
    }
    for (std::size_t count = 0; count < comments.size(); ++count) {
        const auto node = static_cast<SgfTree::Node>(count);
        comments[count] += comment_on_position(review, count, engine);
        if (count + 1 == comments.size() && review.was_lost_while_winning()) {
            comments[count] += describe_needless_loss(review) + '.';
        }
        if (!comments[count].empty()) {
            tree.add(node, "C", escape_sgf(trim(comments[count])));
        }
        if (const auto move = review.positions[count].advice.move; move && move->is_stone()) {
            tree.add(node, "LB", to_string(move->cell) + ":E");
        }
    }
    return tree;
}

} // namespace

std::string review_sgf(const GameReview& review, std::string_view engine, std::string_view source) {
    GameRecord record = review.record;
    record.turning_points = turning_points_text(review.turning_points);
    SgfTree tree = to_sgf_tree(record);
    tree.add(SgfTree::root, "US", reviewer);
    add_annotations(tree, source);
    add_annotations(tree, to_sgf(tree_of_verdicts(review, engine)));
    return to_sgf(tree);
}

bool is_review_sgf(std::string_view text) {
    return text.find(fmt::format("US[{}]", reviewer)) != text.npos;
}

} // namespace hexarena
