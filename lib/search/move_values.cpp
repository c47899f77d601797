#include "lib/search/move_values.hpp"

#include <algorithm>
#include <cstdint>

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

MoveValues solve_every_move(const Board& board, Colour mover, Budget& budget,
                            const std::function<void(int)>& on_open_moves) {
    if (board.winner()) {
        return {board.winner()};
    }
    HexSolver solver(board);
    MoveResults results(board, mover);
    const std::int64_t most_work = budget.most_work;
    // Each search gets a slice of work that doubles every round, so that a hard move cannot use up
    // the budget before the easy ones are solved.
    for (std::int64_t slice = 1'000'000; !results.values().unknown.empty() && !budget.is_spent();
         slice *= 2) {
        const auto within_slice = [&](const auto& search) {
            if (on_open_moves) {
                on_open_moves(static_cast<int>(results.values().unknown.size()));
            }
            budget.most_work = std::min(most_work, budget.work + slice);
            Verdict verdict = search();
            budget.most_work = most_work;
            return verdict;
        };
        results.record_position(within_slice([&] { return solver.solve(mover, budget); }));
        for (const Cell cell : results.cells()) {
            if (results.is_worth_solving(cell) && !budget.is_spent()) {
                results.record_move(
                    cell, within_slice([&] { return solver.solve_after(mover, cell, budget); }));
            }
        }
    }
    return results.values();
}

} // namespace hexarena
