#include "lib/search/solver.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lib/base/core/error.hpp"
#include "lib/search/parallel_proof_search.hpp"
#include "lib/search/position.hpp"
#include "lib/search/position_graphs.hpp"
#include "lib/search/proof_node.hpp"
#include "lib/search/proof_search.hpp"
#include "lib/search/vertex_set.hpp"

namespace hexarena {

class HexSolver::Search {
public:
    virtual ~Search() = default;
    virtual Verdict solve(Colour mover, Budget& budget) = 0;
    virtual std::vector<Verdict> solve_after_each(Colour mover, std::span<const Cell> cells,
                                                  Budget& budget) = 0;
};

namespace {

class FinishedGame : public HexSolver::Search {
public:
    explicit FinishedGame(Colour winner) : winner_(winner) {}
    Verdict solve(Colour, Budget&) override { return {winner_}; }
    std::vector<Verdict> solve_after_each(Colour, std::span<const Cell> cells, Budget&) override {
        return {cells.size(), Verdict{winner_}};
    }

private:
    Colour winner_;
};

template <typename Set, template <typename> typename Algorithm>
class SearchWithSet : public HexSolver::Search {
public:
    template <typename... Arguments>
    explicit SearchWithSet(const Board& board, Arguments... arguments)
        : cells_(board.empty_cells()), start_(board, cells_), search_(arguments...) {}

    Verdict solve(Colour mover, Budget& budget) override {
        return verdict_of(search_.solve_each(std::span(&start_, 1), mover, budget).front());
    }

    std::vector<Verdict> solve_after_each(Colour mover, std::span<const Cell> cells,
                                          Budget& budget) override {
        std::vector<PositionGraphs<Set>> positions;
        for (const Cell cell : cells) {
            const int vertex = std::ranges::find(cells_, cell) - cells_.begin();
            positions.emplace_back(start_).place(vertex, mover);
        }
        std::vector<Verdict> verdicts;
        for (const ProofNode<Set>& root : search_.solve_each(positions, other(mover), budget)) {
            verdicts.push_back(verdict_of(root));
        }
        return verdicts;
    }

private:
    Verdict verdict_of(const ProofNode<Set>& root) const {
        Verdict verdict{root.winner};
        if (root.winning_vertex) {
            verdict.winning_move = cells_[*root.winning_vertex];
        }
        for (const int vertex : root.carrier) {
            verdict.carrier.push_back(cells_[vertex]);
        }
        for (const auto& branch : root.branches) {
            verdict.candidates.push_back(cells_[branch.vertex]);
        }
        return verdict;
    }

    std::vector<Cell> cells_;
    PositionGraphs<Set> start_;
    Algorithm<Set> search_;
};

/// `arguments` are those of the algorithm's constructor.
template <template <typename> typename Algorithm, typename... Arguments>
std::unique_ptr<HexSolver::Search> make_search(const Board& board, Arguments... arguments) {
    if (!HexSolver::can_take(board)) {
        throw Error(
            fmt::format("the position has {} empty cells, but the solver accepts at most {}",
                        empty_cell_count(board), HexSolver::most_empty_cells));
    }
    if (board.winner()) {
        return std::make_unique<FinishedGame>(*board.winner());
    }
    const int cells = empty_cell_count(board);
    if (cells <= VertexSet<1>::capacity) {
        return std::make_unique<SearchWithSet<VertexSet<1>, Algorithm>>(board, arguments...);
    }
    if (cells <= VertexSet<2>::capacity) {
        return std::make_unique<SearchWithSet<VertexSet<2>, Algorithm>>(board, arguments...);
    }
    static_assert(HexSolver::most_empty_cells <= VertexSet<6>::capacity);
    return std::make_unique<SearchWithSet<VertexSet<6>, Algorithm>>(board, arguments...);
}

} // namespace

bool HexSolver::can_take(const Board& board) {
    return board.winner() || empty_cell_count(board) <= most_empty_cells;
}

bool can_be_solved(const Game& game) {
    return has_ordinary_goal(game.rules().variant) && is_past_opening_rules(game) &&
           HexSolver::can_take(game.board());
}

HexSolver::HexSolver(const Board& board) : search_(make_search<ProofSearch>(board)) {}

HexSolver::HexSolver(const Board& board, int threads)
    : search_(make_search<ParallelProofSearch>(board, std::min(threads, most_threads))) {}

HexSolver::~HexSolver() = default;

Verdict HexSolver::solve(Colour mover, Budget& budget) {
    return search_->solve(mover, budget);
}

Verdict HexSolver::solve_after(Colour mover, Cell cell, Budget& budget) {
    return solve_after_each(mover, std::span(&cell, 1), budget).front();
}

std::vector<Verdict> HexSolver::solve_after_each(Colour mover, std::span<const Cell> cells,
                                                 Budget& budget) {
    return cells.empty() ? std::vector<Verdict>() : search_->solve_after_each(mover, cells, budget);
}

} // namespace hexarena
