#pragma once

#include <array>
#include <vector>

#include "lib/search/circuit.hpp"
#include "lib/search/mcts.hpp"

namespace hexarena {

/// Finds how much each cell matters, from circuits in which a bridge is a wire too.
class CellImportance {
public:
    CellImportance(const Playout& playout, BoardSize size) : playout_(playout), size_(size) {}

    /// For the present stones: the sum of a cell's shares of the current in both circuits.
    void update() {
        shares_.assign(size_.cell_count(), 0);
        for (const Colour colour : both_colours) {
            circuit_.reset(size_.cell_count(), 2 * size_.columns);
            for (int y = 0; y < size_.rows; ++y) {
                for (int x = 0; x < size_.columns; ++x) {
                    add_wires({x, y}, colour);
                }
            }
            const float total = circuit_.solve() + 1e-6F;
            for (std::size_t index = 0; index < shares_.size(); ++index) {
                shares_[index] += circuit_.currents()[index] / total;
            }
        }
    }

    float of(Playout::Point point) const {
        return shares_[size_.index_of(playout_.cell_of(point))];
    }

private:
    static constexpr float bridge_conductance = 0.6F;

    void add_wires(Cell cell, Colour colour) {
        const auto holds = [&](Cell one, Colour stone) {
            return playout_.holds(playout_.point_of(one), stone);
        };
        if (holds(cell, other(colour))) {
            return;
        }
        const auto resistance = [&](Cell one) { return holds(one, colour) ? 0.01F : 1; };
        const auto line_of = [&](Cell one) { return colour == Colour::black ? one.y : one.x; };
        const int lines = colour == Colour::black ? size_.rows : size_.columns;
        const int index = size_.index_of(cell);
        const auto join = [&](Cell to, float conductance) {
            if (!size_.contains(to)) {
                if (line_of(to) < 0) {
                    circuit_.join_source(index, conductance / resistance(cell));
                } else if (line_of(to) >= lines) {
                    circuit_.join_sink(index, conductance / resistance(cell));
                }
            } else if (size_.index_of(to) > index && !holds(to, other(colour))) {
                circuit_.join(index, size_.index_of(to),
                              conductance / (resistance(cell) + resistance(to)));
            }
        };
        constexpr std::array<Cell, 7> around{
            {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}, {1, 0}}};
        for (int side = 0; side < 6; ++side) {
            const Cell one{cell.x + around[side].x, cell.y + around[side].y};
            const Cell next{cell.x + around[side + 1].x, cell.y + around[side + 1].y};
            // A side of the board is two of a cell's neighbours.
            join(one, size_.contains(one) ? 1 : 0.5F);
            if (playout_.is_empty(playout_.point_of(one)) &&
                playout_.is_empty(playout_.point_of(next))) {
                join({one.x + next.x - cell.x, one.y + next.y - cell.y}, bridge_conductance);
            }
        }
    }

    const Playout& playout_;
    BoardSize size_;
    Circuit<float> circuit_;
    std::vector<float> shares_;
};

} // namespace hexarena
