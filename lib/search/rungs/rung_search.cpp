#include "lib/search/rungs/rung_search.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "lib/search/mcts.hpp"
#include "lib/search/rungs/rung_analyst.hpp"
#include "lib/search/rungs/rung_importance.hpp"
#include "lib/search/rungs/rung_rings.hpp"

namespace hexarena {
namespace {

using Point = Playout::Point;

bool is_useless(const Playout& playout, Point point) {
    return (ring_facts[playout.ring(point)].useless_for &
            (playout.to_move() == Colour::black ? 1 : 2)) != 0;
}

/// The moves from one position. Each figure has an array, so that a pass over them is vectorised.
struct Fork {
    std::vector<Point> points;
    std::vector<std::uint32_t> next; ///< The index of the fork after the move, or 0 for none yet.
    std::vector<float> visits;
    std::vector<float> wins; ///< Of the colour that makes the move.
    std::vector<float> rave_visits;
    std::vector<float> rave_wins;

    // These serve only a search that analyses.
    std::vector<float> proofs;    ///< `proven` for a move that wins, and negated if it loses.
    std::vector<float> promises;  ///< From 0 to 1, or empty until the position is analysed.
    std::vector<float> standings; ///< The mover's advantage after the move, or `unanalysed`.
    int entries = 0;
    Prospect prospect = Prospect::open;
};

constexpr int playouts_when_decided = 128;
constexpr float proven = 10;
constexpr float unanalysed = -2;

class RungTree {
public:
    RungTree(const Position& position, Random& random)
        : playout_(position), importance_(playout_, position.board.size()),
          root_board_(position.board), root_colour_(position.to_move), random_(random),
          values_(position.board.size().cell_count()) {
        for (const Colour colour : both_colours) {
            good_replies_[colour].resize(playout_.point_count());
        }
        std::vector<Point> points(playout_.empty_points().begin(), playout_.empty_points().end());
        random.shuffle(points);
        add_fork(points);
        // Without noise, a short search would always answer a position with the same move.
        for (float& prior : forks_.front().rave_wins) {
            prior *= 1 - 0.15F * static_cast<float>(random.unit());
        }
    }

    /// Chooses among these moves alone, unless it has none of them.
    void keep_to(const RungAnalysis& analysis) { learn(forks_.front(), analysis); }

    /// From now on it analyses the positions that it often comes to.
    void consult(RungAnalyst& analyst) { analyst_ = &analyst; }

    void simulate() {
        float black_score = 0;
        if (const Prospect prospect = descend(); prospect == Prospect::open) {
            fill_board();
            black_score = playout_.finish(random_);
            remember_replies(black_score > 0.5F ? Colour::black : Colour::white);
        } else {
            black_score =
                (prospect == Prospect::won) == (playout_.to_move() == Colour::black) ? 1 : 0;
            pass_back(prospect);
        }
        Colour colour = root_colour_;
        for (const auto& [index, chosen] : path_) {
            Fork& fork = forks_[index];
            const float score = colour == Colour::black ? black_score : 1 - black_score;
            fork.visits[chosen] += 1;
            fork.wins[chosen] += score;
            for (std::size_t move = 0; move < fork.points.size(); ++move) {
                const auto held = static_cast<float>(playout_.holds(fork.points[move], colour));
                fork.rave_visits[move] += held;
                fork.rave_wins[move] += held * score;
            }
            colour = other(colour);
        }
    }

    /// Whether further playouts are unlikely to change the move, or the game's result.
    bool is_settled(int done, int playouts) const {
        const Fork& root = forks_.front();
        if (!root.promises.empty() &&
            (root.prospect != Prospect::open || std::ranges::count(root.proofs, 0.0F) == 1)) {
            return true;
        }
        const std::size_t best = best_move();
        float runner_up = 0;
        for (std::size_t move = 0; move < root.points.size(); ++move) {
            if (move != best && root.proofs[move] == 0) {
                runner_up = std::max(runner_up, root.wins[move]);
            }
        }
        const float rarer = std::min(root.wins[best], root.visits[best] - root.wins[best]);
        return 2 * (root.wins[best] - runner_up) > static_cast<float>(playouts - done) ||
               (done >= std::max(128, playouts / 8) && rarer < 0.07F * root.visits[best]);
    }

    Cell best_cell() const { return playout_.cell_of(forks_.front().points[best_move()]); }

    void exclude(Cell cell) {
        Fork& root = forks_.front();
        const auto found = std::ranges::find(root.points, playout_.point_of(cell));
        if (found != root.points.end()) {
            root.proofs[found - root.points.begin()] = -proven;
        }
    }

    /// Whether virtual connections show that some move wins, or that all lose.
    bool is_decided() const { return forks_.front().proofs[best_move()] != 0; }

    /// Of the best move. The playouts' share of wins stays near a half for too long, so it is
    /// corrected by the mover's `advantage` before that move and by that after it, whose mean does
    /// not favour the side to move.
    double win_rate(float advantage) const {
        constexpr double weight_of_advantage = 0.75;
        const Fork& root = forks_.front();
        const std::size_t best = best_move();
        if (is_decided()) {
            return root.proofs[best] > 0 ? 1 : 0;
        }
        const double share = (root.wins[best] + 1) / (root.visits[best] + 2);
        if (root.standings.empty() || root.standings[best] == unanalysed) {
            return share;
        }
        return std::clamp(share + weight_of_advantage * (advantage + root.standings[best]) / 2,
                          0.02, 0.98);
    }

private:
    static constexpr float visits_of_prior = 200;
    static constexpr float wins_of_bridge_reply = 50;
    static constexpr float visits_of_leaf = 4;
    static constexpr float most_worth_of_rave = 1500;
    static constexpr float visits_of_analysis = 300;
    static constexpr int entries_to_analyse = 24;
    static constexpr int entries_to_analyse_reply = 6;

    struct Step {
        std::uint32_t fork;
        std::size_t chosen;
    };

    std::size_t best_move() const {
        const Fork& root = forks_.front();
        const auto merit = [&](std::size_t move) {
            return std::pair(root.proofs[move],
                             root.wins[move] + root.rave_wins[move] / root.rave_visits[move]);
        };
        std::size_t best = 0;
        for (std::size_t move = 1; move < root.points.size(); ++move) {
            best = merit(move) > merit(best) ? move : best;
        }
        return best;
    }

    void add_fork(std::span<const Point> empty) {
        const Point reply = playout_.bridge_reply(0);
        Fork& fork = forks_.emplace_back();
        fork.points.reserve(empty.size());
        std::ranges::copy_if(empty, std::back_inserter(fork.points), [&](Point point) {
            return point == reply || !is_useless(playout_, point);
        });
        if (fork.points.empty()) {
            fork.points.assign(empty.begin(), empty.end());
        }
        const std::size_t count = fork.points.size();
        fork.next.resize(count);
        for (auto* figures :
             {&fork.visits, &fork.wins, &fork.rave_visits, &fork.rave_wins, &fork.proofs}) {
            figures->resize(count);
        }
        importance_.update();
        float greatest = 1e-9F;
        for (std::size_t move = 0; move < count; ++move) {
            fork.rave_wins[move] = importance_.of(fork.points[move]);
            greatest = std::max(greatest, fork.rave_wins[move]);
        }
        for (std::size_t move = 0; move < count; ++move) {
            const float bonus = fork.points[move] == reply ? wins_of_bridge_reply : 0;
            fork.rave_visits[move] = visits_of_prior + bonus;
            fork.rave_wins[move] = visits_of_prior * fork.rave_wins[move] / greatest + bonus;
        }
    }

    std::size_t select(const Fork& fork) {
        const std::span values = std::span(values_).first(fork.points.size());
        for (std::size_t move = 0; move < values.size(); ++move) {
            const float weight = most_worth_of_rave / (most_worth_of_rave + fork.rave_visits[move]);
            values[move] = (fork.wins[move] + weight * fork.rave_wins[move]) /
                               (fork.visits[move] + weight * fork.rave_visits[move]) +
                           fork.proofs[move];
        }
        if (!fork.promises.empty()) {
            const float best = std::ranges::max(fork.standings);
            for (std::size_t move = 0; move < values.size(); ++move) {
                values[move] +=
                    fork.promises[move] / std::sqrt(fork.visits[move] + 4) +
                    (fork.standings[move] == unanalysed ? 0 : fork.standings[move] - best);
            }
        }
        return std::ranges::max_element(values) - values.begin();
    }

    void learn(Fork& fork, const RungAnalysis& analysis) {
        std::vector<float> importances(playout_.point_count(), -1);
        float greatest = 1e-4F;
        for (const auto& [cell, importance] : analysis.candidates) {
            importances[playout_.point_of(cell)] = importance;
            greatest = std::max(greatest, importance);
        }
        fork.promises.resize(fork.points.size());
        fork.standings.resize(fork.points.size(), unanalysed);
        for (std::size_t move = 0; move < fork.points.size(); ++move) {
            const float share = importances[fork.points[move]] / greatest;
            if (share < 0) {
                fork.proofs[move] = -proven;
            } else {
                fork.promises[move] = share * share * share;
                fork.rave_visits[move] += visits_of_analysis;
                fork.rave_wins[move] += visits_of_analysis * share;
            }
        }
        fork.prospect = std::ranges::max(fork.proofs) < 0 ? Prospect::lost : Prospect::open;
    }

    /// Analyses the position that the path has reached, which is that of `fork`.
    void analyse(Fork& fork) {
        Board board = root_board_;
        Colour mover = root_colour_;
        for (const Point point : playout_.played_points()) {
            board.place(playout_.cell_of(point), std::exchange(mover, other(mover)));
        }
        const RungAnalysis analysis = analyst_->analyse(with_settled_cells(board), mover);
        fork.prospect = analysis.prospect;
        if (analysis.prospect == Prospect::open) {
            learn(fork, analysis);
            Fork& parent = forks_[path_.back().fork];
            if (!parent.standings.empty()) {
                parent.standings[path_.back().chosen] = -analysis.advantage;
            }
        }
    }

    /// Marks the moves of the path as far back as the proof at its end decides them.
    void pass_back(Prospect prospect) {
        for (auto step = path_.rbegin(); step != path_.rend() && prospect != Prospect::open;
             ++step) {
            Fork& fork = forks_[step->fork];
            fork.proofs[step->chosen] = prospect == Prospect::lost ? proven : -proven;
            const float best = std::ranges::max(fork.proofs);
            prospect = fork.prospect = best > 0   ? Prospect::won
                                       : best < 0 ? Prospect::lost
                                                  : Prospect::open;
        }
    }

    /// Returns the prospect of the position at which it stops.
    Prospect descend() {
        playout_.restart();
        path_.clear();
        std::uint32_t index = 0;
        do {
            if (analyst_ != nullptr && index != 0 && forks_[index].prospect == Prospect::open &&
                ++forks_[index].entries ==
                    (path_.size() == 1 ? entries_to_analyse_reply : entries_to_analyse)) {
                analyse(forks_[index]);
            }
            if (index != 0 && forks_[index].prospect != Prospect::open) {
                return forks_[index].prospect;
            }
            const std::size_t chosen = select(forks_[index]);
            path_.push_back({index, chosen});
            playout_.play(forks_[index].points[chosen]);
            if (forks_[index].next[chosen] == 0 && forks_[index].visits[chosen] >= visits_of_leaf &&
                !playout_.empty_points().empty()) {
                forks_[index].next[chosen] = forks_.size();
                add_fork(playout_.empty_points());
            }
            index = forks_[index].next[chosen];
        } while (index != 0);
        return Prospect::open;
    }

    void fill_board() {
        constexpr int further_draws = 2;
        for (auto empty = playout_.empty_points(); !empty.empty();
             empty = playout_.empty_points()) {
            const std::uint64_t bits = random_.next();
            Point point = playout_.bridge_reply(static_cast<int>((bits & 0xffff) * 6 >> 16));
            if (point == 0) {
                point = good_replies_[playout_.to_move()][playout_.played_points().back()];
            }
            if (!playout_.is_empty(point)) {
                point = empty[(bits >> 32) * empty.size() >> 32];
                for (int draw = 0; draw < further_draws && is_useless(playout_, point); ++draw) {
                    point = empty[random_.below(empty.size())];
                }
            }
            playout_.play(point);
        }
    }

    /// The "last good reply with forgetting" of Baier and Drake.
    void remember_replies(Colour winner) {
        const std::span<const Point> played = playout_.played_points();
        Colour colour = root_colour_;
        for (std::size_t turn = 1; turn < played.size(); ++turn) {
            colour = other(colour);
            Point& reply = good_replies_[colour][played[turn - 1]];
            reply = colour == winner ? played[turn] : reply == played[turn] ? 0 : reply;
        }
    }

    Playout playout_;
    CellImportance importance_;
    const Board& root_board_;
    Colour root_colour_;
    RungAnalyst* analyst_ = nullptr;
    Random& random_;
    std::vector<Fork> forks_;
    std::vector<Step> path_;
    std::vector<float> values_;
    PerColour<std::vector<Point>> good_replies_; ///< By the point before; 0 for none.
};

} // namespace

Cell rung_search(const Position& position, RungEffort effort, Random& random,
                 const RungPause& pause) {
    if (const auto urgent = urgent_cells(position); !urgent.empty()) {
        return urgent[random.below(urgent.size())];
    }
    RungTree tree(position, random);
    int playouts = effort.playouts;
    std::optional<RungAnalyst> analyst;
    if (effort.analyses && has_ordinary_goal(position.variant) &&
        empty_cell_count(position.board) <= RungAnalyst::most_empty_cells) {
        const RungAnalysis analysis = analyst.emplace().analyse(position.board, position.to_move);
        if (analysis.candidates.size() == 1) {
            return analysis.candidates.front().cell;
        }
        if (analysis.prospect != Prospect::lost) {
            tree.keep_to(analysis);
        }
        if (analysis.prospect == Prospect::open) {
            tree.consult(*analyst);
        } else {
            playouts = playouts_when_decided;
        }
    }
    for (int done = 1; done <= playouts; ++done) {
        tree.simulate();
        if (done % 32 == 0 && tree.is_settled(done, playouts)) {
            break;
        }
        if (done % 128 == 0 && pause) {
            pause();
        }
    }
    return tree.best_cell();
}

Assessment rung_assessment(const Position& position, std::optional<Cell> excluded,
                           int playout_limit, Random& random) {
    RungTree tree(position, random);
    RungAnalyst analyst;
    float advantage = 0;
    if (empty_cell_count(position.board) <= RungAnalyst::most_empty_cells) {
        const RungAnalysis analysis = analyst.analyse(position.board, position.to_move);
        if (analysis.prospect == Prospect::won && !analysis.candidates.empty()) {
            const auto best = std::ranges::max_element(analysis.candidates, {},
                                                       &RungAnalysis::Candidate::importance);
            return {best->cell, 1};
        }
        if (analysis.prospect != Prospect::open) {
            return {.win_rate = analysis.prospect == Prospect::won ? 1.0 : 0.0};
        }
        tree.keep_to(analysis);
        tree.consult(analyst);
        advantage = analysis.advantage;
    }
    if (excluded) {
        tree.exclude(*excluded);
    }
    int done = 0;
    while (done < playout_limit && !tree.is_decided() &&
           (done < playout_limit / 4 || std::abs(tree.win_rate(advantage) - 0.5) < 0.4)) {
        for (const int end = done + 16; done < end; ++done) {
            tree.simulate();
        }
    }
    const double win_rate = tree.win_rate(advantage);
    return {win_rate > 0 ? std::optional(tree.best_cell()) : std::nullopt, win_rate, done};
}

} // namespace hexarena
