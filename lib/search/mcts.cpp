#include "lib/search/mcts.hpp"

#include <bit>
#include <deque>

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

Playout::Playout(const Position& position)
    : start_(position), stride_(position.board.size().columns + 2),
      steps_{1, stride_, stride_ - 1, -1, -stride_, 1 - stride_}, to_move_(position.to_move) {
    const BoardSize size = position.board.size();
    const int points = stride_ * (size.rows + 2);
    index_in_order_.resize(points);
    frontier_.resize(points);
    for (int point = 0; point < points; ++point) {
        const Cell cell = cell_of(point);
        if (!size.contains(cell)) {
            start_marks_.push_back(border_mark(cell));
        } else if (const auto stone = position.board.at(cell)) {
            start_marks_.push_back(mark_of(*stone));
        } else {
            start_marks_.push_back(0);
            index_in_order_[point] = order_.size();
            order_.push_back(point);
        }
    }
    restart();
}

Playout::Mark Playout::border_mark(Cell cell) const {
    const BoardSize size = start_.board.size();
    const bool is_black = cell.y < 0 || cell.y == size.rows || start_.variant.free_sides;
    const bool is_white = cell.x < 0 || cell.x == size.columns || start_.variant.free_sides;
    return (is_black ? mark_of(Colour::black) : 0) | (is_white ? mark_of(Colour::white) : 0);
}

void Playout::restart() {
    marks_ = start_marks_;
    played_ = 0;
    to_move_ = start_.to_move;
}

void Playout::play(Point point) {
    const Point displaced = order_[played_];
    index_in_order_[displaced] = index_in_order_[point];
    order_[index_in_order_[point]] = displaced;
    index_in_order_[point] = played_;
    order_[played_++] = point;
    marks_[point] = mark_of(to_move_);
    to_move_ = other(to_move_);
}

unsigned Playout::ring(Point point) const {
    unsigned marks = 0;
    for (int side = 0; side < 6; ++side) {
        marks |= marks_[point + steps_[side]] << (2 * side);
    }
    return marks;
}

Playout::Point Playout::bridge_reply(int direction) const {
    if (played_ == 0) {
        return 0;
    }
    const Point last = order_[played_ - 1];
    // The ring is repeated, so that a shift rotates it.
    const unsigned around = ring(last) * 0x1001;
    const unsigned own = to_move_ == Colour::black ? around : around >> 1;
    const unsigned empty = ~(around | around >> 1);
    const unsigned replies = own & (empty >> 2) & (own >> 4) & 0x555;
    if (replies == 0) {
        return 0;
    }
    const int turn = std::countr_zero((replies | replies << 12) >> (2 * direction)) / 2;
    return last + steps_[(direction + turn + 1) % 6];
}

float Playout::finish(Random& random) {
    while (played_ < order_.size()) {
        const std::uint64_t bits = random.next();
        const Point reply = bridge_reply(static_cast<int>((bits & 0xffff) * 6 >> 16));
        const std::size_t pick = (bits >> 32) * (order_.size() - played_) >> 32;
        play(reply != 0 ? reply : order_[played_ + pick]);
    }
    if (has_ordinary_goal(start_.variant)) {
        return black_connects() ? 1 : 0;
    }
    return score_in_order();
}

bool Playout::black_connects() {
    constexpr Mark black = mark_of(Colour::black);
    const BoardSize size = start_.board.size();
    unreached_ = marks_;
    std::fill_n(unreached_.begin(), stride_, 0);
    std::size_t waiting = 0;
    const auto reach = [&](int point) {
        frontier_[waiting] = point;
        waiting += unreached_[point] == black ? 1 : 0;
        unreached_[point] = 0;
    };
    for (int x = 0; x < size.columns; ++x) {
        reach(point_of({x, 0}));
    }
    while (waiting > 0) {
        const Point point = frontier_[--waiting];
        if (point >= point_of({0, size.rows - 1})) {
            return true;
        }
        for (int side = 5; side >= 0; --side) {
            reach(point + steps_[side]);
        }
    }
    return false;
}

/// Replays the stones in order. In the variants, the full board does not determine the result,
/// which depends on who connected first and with how many stones.
float Playout::score_in_order() {
    replay_ = start_.board;
    Colour colour = start_.to_move;
    for (std::size_t turn = 0; turn < played_ && !replay_.winner(); ++turn) {
        replay_.place(cell_of(order_[turn]), colour);
        colour = other(colour);
    }
    const Colour winner = replay_.winner().value_or(Colour::black);
    const int used = replay_.stone_count(winner);
    const int supply = start_.variant.stones.value_or(used);
    // Random games rarely end within a small supply of stones, so a connection that needed more
    // gets partial credit.
    const float margin = used <= supply ? 0.5F : 0.35F * supply / used;
    return winner == Colour::black ? 0.5F + margin : 0.5F - margin;
}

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
