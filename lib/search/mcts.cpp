#include "lib/search/mcts.hpp"

#include <algorithm>
#include <cstddef>
#include <deque>
#include <vector>

#include "lib/game/rules/side.hpp"
#include "lib/search/playout.hpp"

namespace hexarena {
namespace {

constexpr float visits_before_expansion = 8;
constexpr float prior_visits = 8;
constexpr float bridge_prior_wins = 16;
/// The RAVE equivalence parameter: the most visits that a move's all-moves-as-first results can be
/// worth.
constexpr float rave_equivalence = 400;
constexpr std::size_t most_tree_nodes = 8'000'000;

/// A move in the search tree. Wins are counted for the colour that makes the move.
struct TreeNode {
    Playout::Point point = 0;
    std::uint32_t children = 0; ///< The index of its list of children, or 0 for a leaf.
    float visits = 0;
    float wins = 0;
    float rave_visits = prior_visits;
    float rave_wins = prior_visits / 2;

    float value() const {
        const float rave_weight = rave_equivalence / (rave_equivalence + rave_visits);
        return (wins + rave_weight * rave_wins) / (visits + rave_weight * rave_visits);
    }
};

class Tree {
public:
    Tree(const Position& position, std::span<const Cell> candidates)
        : playout_(position), root_colour_(position.to_move), child_lists_(1) {
        for (const Cell cell : candidates) {
            child_lists_.front().push_back({.point = playout_.point_of(cell)});
        }
    }

    void simulate(Random& random) {
        descend();
        const float black_score = playout_.finish(random);
        Colour colour = root_colour_;
        for (const auto& [siblings, chosen] : path_) {
            const float score = colour == Colour::black ? black_score : 1 - black_score;
            chosen->visits += 1;
            chosen->wins += score;
            for (TreeNode& node : siblings) {
                const auto held = static_cast<float>(playout_.holds(node.point, colour));
                node.rave_visits += held;
                node.rave_wins += held * score;
            }
            colour = other(colour);
        }
    }

    MctsResult result() const {
        const TreeNode& best = best_of(0);
        MctsResult result{playout_.cell_of(best.point),
                          best.visits > 0 ? best.wins / best.visits : 0.5};
        for (const TreeNode& node : child_lists_.front()) {
            result.playouts += static_cast<std::int64_t>(node.visits);
        }
        result.line.push_back(result.move);
        for (const TreeNode* node = &best; node->children != 0;) {
            node = &best_of(node->children);
            result.line.push_back(playout_.cell_of(node->point));
        }
        return result;
    }

private:
    struct Step {
        std::span<TreeNode> siblings;
        TreeNode* chosen;
    };

    const TreeNode& best_of(std::uint32_t list) const {
        return *std::ranges::max_element(
            child_lists_[list], {}, [](const TreeNode& node) { return node.wins + node.value(); });
    }

    static TreeNode& select_child(std::span<TreeNode> siblings) {
        TreeNode* best = &siblings.front();
        float best_value = -1;
        for (TreeNode& node : siblings) {
            if (const float value = node.value(); value > best_value) {
                best_value = value;
                best = &node;
            }
        }
        return *best;
    }

    void descend() {
        playout_.restart();
        path_.clear();
        std::uint32_t list = 0;
        do {
            TreeNode& node = select_child(child_lists_[list]);
            path_.push_back({child_lists_[list], &node});
            playout_.play(node.point);
            if (node.children == 0 && node.visits >= visits_before_expansion) {
                expand(node);
            }
            list = node.children;
        } while (list != 0);
    }

    void expand(TreeNode& parent) {
        const auto points = playout_.empty_points();
        if (points.empty() || node_count_ > most_tree_nodes) {
            return;
        }
        node_count_ += points.size();
        parent.children = child_lists_.size();
        std::vector<TreeNode>& siblings = child_lists_.emplace_back();
        siblings.reserve(points.size());
        const Playout::Point reply = playout_.bridge_reply(0);
        for (const Playout::Point point : points) {
            TreeNode& node = siblings.emplace_back(TreeNode{.point = point});
            if (point == reply) {
                node.rave_visits += bridge_prior_wins;
                node.rave_wins += bridge_prior_wins;
            }
        }
    }

    Playout playout_;
    Colour root_colour_;
    /// A deque grows without moving its elements, so a timed search never pauses for that.
    std::deque<std::vector<TreeNode>> child_lists_;
    std::size_t node_count_ = 0;
    std::vector<Step> path_;
};

} // namespace

MctsResult mcts_search(const Position& position, std::span<const Cell> candidates,
                       std::int64_t playouts, SearchDeadline deadline, Random& random) {
    constexpr int playouts_between_clock_checks = 16;
    Tree tree(position, candidates);
    for (std::int64_t done = 1; done <= std::min(playouts, most_playouts); ++done) {
        tree.simulate(random);
        if (done % playouts_between_clock_checks == 0 && deadline.has_passed()) {
            break;
        }
    }
    return tree.result();
}

} // namespace hexarena
