#include "lib/search/solver.hpp"

#include <fmt/format.h>

#include "lib/base/core/error.hpp"
#include "lib/search/position.hpp"
#include "lib/search/position_graphs.hpp"
#include "lib/search/proof_search.hpp"
#include "lib/search/proof_table.hpp"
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

bool is_symmetric_under_rotation(const Board& board) {
    const BoardSize size = board.size();
    for (int index = 0; index < size.cell_count(); ++index) {
        if (board.at(size.cell_at(index)) != board.at(rotated(size.cell_at(index), size))) {
            return false;
        }
    }
    return true;
}

/// The winner after each move, as far as it is known.
class MoveResults {
public:
    MoveResults(const Board& board, Colour mover)
        : size_(board.size()), mover_(mover), is_symmetric_(is_symmetric_under_rotation(board)),
          cells_(board.empty_cells()), winners_(size_.cell_count()) {}

    const std::vector<Cell>& cells() const { return cells_; }
    bool is_open(Cell cell) const { return !winners_[size_.index_of(cell)]; }

    /// On a board that is symmetric under a half turn, only one of two symmetric moves is solved.
    bool is_worth_solving(Cell cell) const {
        return is_open(cell) && (!is_symmetric_ || cell <= rotated(cell, size_));
    }

    /// Takes cells from the front of `rest`, and returns the first `size` that are worth solving.
    std::vector<Cell> take_batch(std::span<const Cell>& rest, std::size_t size) const {
        std::vector<Cell> batch;
        for (; !rest.empty() && batch.size() < size; rest = rest.subspan(1)) {
            if (is_worth_solving(rest.front())) {
                batch.push_back(rest.front());
            }
        }
        return batch;
    }

    void record_position(const Verdict& verdict) {
        if (verdict.winning_move) {
            record(*verdict.winning_move, mover_);
        } else if (verdict.winner) {
            record_outside({}, *verdict.winner);
        }
    }

    void record_move(Cell cell, const Verdict& verdict) {
        if (verdict.winner == mover_) {
            record(cell, mover_);
        } else if (verdict.winner) {
            record_outside(verdict.carrier, *verdict.winner);
        }
    }

    MoveValues values() const {
        MoveValues values;
        for (const Cell cell : cells_) {
            const auto winner = winners_[size_.index_of(cell)];
            (!winner            ? values.unknown
             : winner == mover_ ? values.winning
                                : values.losing)
                .push_back(cell);
        }
        if (!values.winning.empty() || values.unknown.empty()) {
            values.winner = values.winning.empty() ? other(mover_) : mover_;
        }
        return values;
    }

private:
    void record(Cell cell, Colour winner) {
        winners_[size_.index_of(cell)] = winner;
        if (is_symmetric_) {
            winners_[size_.index_of(rotated(cell, size_))] = winner;
        }
    }

    void record_outside(const std::vector<Cell>& carrier, Colour winner) {
        for (const Cell cell : cells_) {
            if (std::ranges::find(carrier, cell) == carrier.end()) {
                record(cell, winner);
            }
        }
    }

    BoardSize size_;
    Colour mover_;
    bool is_symmetric_;
    std::vector<Cell> cells_;
    std::vector<std::optional<Colour>> winners_;
};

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

MoveValues solve_every_move(const Board& board, Colour mover, Budget& budget,
                            const std::function<void(int)>& on_open_moves,
                            std::optional<int> threads) {
    HexSolver solver = threads ? HexSolver(board, *threads) : HexSolver(board);
    const std::size_t batch_size = threads ? HexSolver::most_threads : 1;
    if (board.winner()) {
        return {board.winner()};
    }
    MoveResults results(board, mover);
    const std::int64_t most_work = budget.most_work;
    // Each search gets a slice of work that doubles every round, so that a hard move cannot use up
    // the budget before the easy ones are solved.
    for (std::int64_t slice = 1'000'000; !results.values().unknown.empty() && !budget.is_spent();
         slice *= 2) {
        const auto within_slices = [&](std::int64_t count, const auto& search) {
            if (on_open_moves) {
                on_open_moves(static_cast<int>(results.values().unknown.size()));
            }
            budget.most_work = std::min(most_work, budget.work + count * slice);
            auto answer = search();
            budget.most_work = most_work;
            return answer;
        };
        results.record_position(within_slices(1, [&] { return solver.solve(mover, budget); }));
        for (std::span rest(results.cells()); !budget.is_spent();) {
            const std::vector<Cell> batch = results.take_batch(rest, batch_size);
            if (batch.empty()) {
                break;
            }
            const std::vector<Verdict> verdicts = within_slices(
                std::ssize(batch), [&] { return solver.solve_after_each(mover, batch, budget); });
            for (std::size_t index = 0; index < batch.size(); ++index) {
                results.record_move(batch[index], verdicts[index]);
            }
        }
    }
    return results.values();
}

} // namespace hexarena
