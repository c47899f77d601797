#include "lib/search/solver.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "lib/core/error.hpp"
#include "lib/search/position.hpp"
#include "lib/search/position_graphs.hpp"
#include "lib/search/proof_node.hpp"
#include "lib/search/proof_search.hpp"
#include "lib/search/vertex_set.hpp"

namespace hexarena {

class HexSolver::Search {
public:
    virtual ~Search() = default;
    /// `mover` first plays `cell`, if there is one.
    virtual Verdict solve(Colour mover, std::optional<Cell> cell, Budget& budget) = 0;
};

namespace {

class FinishedGame : public HexSolver::Search {
public:
    explicit FinishedGame(Colour winner) : winner_(winner) {}
    Verdict solve(Colour, std::optional<Cell>, Budget&) override { return {winner_}; }

private:
    Colour winner_;
};

template <typename Set>
class SearchWithSet : public HexSolver::Search {
public:
    explicit SearchWithSet(const Board& board)
        : cells_(board.empty_cells()), start_(board, cells_) {}

    Verdict solve(Colour mover, std::optional<Cell> cell, Budget& budget) override {
        PositionGraphs<Set> graphs = start_;
        if (cell) {
            graphs.place(std::ranges::find(cells_, *cell) - cells_.begin(), mover);
            mover = other(mover);
        }
        const ProofNode<Set> root = search_.solve(graphs, mover, budget);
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

private:
    std::vector<Cell> cells_;
    PositionGraphs<Set> start_;
    ProofSearch<Set> search_;
};

std::unique_ptr<HexSolver::Search> make_search(const Board& board) {
    if (board.winner()) {
        return std::make_unique<FinishedGame>(*board.winner());
    }
    const int cells = empty_cell_count(board);
    if (cells <= VertexSet<1>::capacity) {
        return std::make_unique<SearchWithSet<VertexSet<1>>>(board);
    }
    if (cells <= VertexSet<2>::capacity) {
        return std::make_unique<SearchWithSet<VertexSet<2>>>(board);
    }
    static_assert(HexSolver::most_empty_cells <= VertexSet<6>::capacity);
    return std::make_unique<SearchWithSet<VertexSet<6>>>(board);
}

} // namespace

bool HexSolver::can_take(const Board& board) {
    return board.winner() || empty_cell_count(board) <= most_empty_cells;
}

bool can_be_solved(const Game& game) {
    return has_ordinary_goal(game.rules().variant) && is_past_opening_rules(game) &&
           HexSolver::can_take(game.board());
}

HexSolver::HexSolver(const Board& board) {
    if (!can_take(board)) {
        throw Error(
            fmt::format("the position has {} empty cells, but the solver accepts at most {}",
                        empty_cell_count(board), most_empty_cells));
    }
    search_ = make_search(board);
}

HexSolver::~HexSolver() = default;

Verdict HexSolver::solve(Colour mover, Budget& budget) {
    return search_->solve(mover, std::nullopt, budget);
}

Verdict HexSolver::solve_after(Colour mover, Cell cell, Budget& budget) {
    return search_->solve(mover, cell, budget);
}

} // namespace hexarena
