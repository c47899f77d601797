#include "lib/search/move_values.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace hexarena {
namespace {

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

/// Up to `batch_size` moves are searched together.
MoveValues solve_in_slices(HexSolver solver, std::size_t batch_size, const Board& board,
                           Colour mover, Budget& budget,
                           const std::function<void(int)>& on_open_moves) {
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

} // namespace

MoveValues solve_every_move(const Board& board, Colour mover, Budget& budget,
                            const std::function<void(int)>& on_open_moves) {
    return solve_in_slices(HexSolver(board), 1, board, mover, budget, on_open_moves);
}

MoveValues solve_every_move(const Board& board, Colour mover, Budget& budget,
                            const std::function<void(int)>& on_open_moves, int threads) {
    return solve_in_slices(HexSolver(board, threads), HexSolver::most_threads, board, mover, budget,
                           on_open_moves);
}

} // namespace hexarena
