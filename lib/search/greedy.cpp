#include "lib/search/greedy.hpp"

#include <algorithm>

#include "lib/search/circuit.hpp"

namespace hexarena {
namespace {

constexpr double stone_resistance = 0.01;
constexpr double least_conductance = 1e-9;

/// Wires the board for `colour`, between the two sides that belong to `sides`.
void wire_board(Circuit<double>& circuit, const Board& board, Colour colour, Colour sides) {
    const BoardSize size = board.size();
    const auto conducts = [&](Cell cell) {
        return size.contains(cell) && board.at(cell) != other(colour);
    };
    const auto resistance = [&](Cell cell) { return board.is_empty(cell) ? 1 : stone_resistance; };
    const int last_line = (sides == Colour::black ? size.rows : size.columns) - 1;
    circuit.reset(size.cell_count(), size.columns);
    for (int index = 0; index < size.cell_count(); ++index) {
        const Cell cell = size.cell_at(index);
        if (!conducts(cell)) {
            continue;
        }
        for (const Cell next : neighbours(cell)) {
            if (conducts(next) && size.index_of(next) > index) {
                circuit.join(index, size.index_of(next), 1 / (resistance(cell) + resistance(next)));
            }
        }
        const int line = sides == Colour::black ? cell.y : cell.x;
        if (line == 0) {
            circuit.join_source(index, 1 / resistance(cell));
        }
        if (line == last_line) {
            circuit.join_sink(index, 1 / resistance(cell));
        }
    }
}

struct Reading {
    PerColour<double> conductance{{least_conductance, least_conductance}};
    std::vector<double> importance; ///< For each cell, its shares of the currents, added up.
};

Reading measure(const Board& board, bool free_sides) {
    Reading reading{.importance = std::vector<double>(board.size().cell_count())};
    Circuit<double> circuit;
    for (const Colour colour : both_colours) {
        for (const Colour sides : both_colours) {
            if (sides != colour && !free_sides) {
                continue;
            }
            wire_board(circuit, board, colour, sides);
            const double conductance = circuit.solve() + least_conductance;
            reading.conductance[colour] = std::max(reading.conductance[colour], conductance);
            for (std::size_t index = 0; index < reading.importance.size(); ++index) {
                reading.importance[index] += circuit.currents()[index] / conductance;
            }
        }
    }
    return reading;
}

/// Fewer on large boards, where each costs more, so that no move takes long.
std::size_t candidate_count(BoardSize size) {
    return std::clamp(4000 / size.cell_count(), 1, 16);
}

} // namespace

Cell greedy_move(const Position& position, SearchDeadline deadline, Random& random) {
    const auto& [board, mover, variant] = position;
    if (const auto urgent = urgent_cells(position); !urgent.empty()) {
        return urgent[random.below(urgent.size())];
    }
    const auto blur = [&] { return 1 + 0.02 * random.unit(); };
    const BoardSize size = board.size();
    std::vector<double> importance = measure(board, variant.free_sides).importance;
    for (double& value : importance) {
        value *= blur();
    }
    std::vector<Cell> candidates = board.empty_cells();
    std::ranges::stable_sort(candidates, std::greater(),
                             [&](Cell cell) { return importance[size.index_of(cell)]; });
    candidates.resize(std::min(candidates.size(), candidate_count(size)));

    Cell best = candidates.front();
    double best_ratio = 0;
    for (const Cell cell : candidates) {
        if (candidates.size() == 1 || deadline.has_passed()) {
            break;
        }
        Board next = board;
        next.place(cell, mover);
        const auto conductance = measure(next, variant.free_sides).conductance;
        const double ratio = blur() * conductance[mover] / conductance[other(mover)];
        if (ratio > best_ratio) {
            best_ratio = ratio;
            best = cell;
        }
    }
    return best;
}

} // namespace hexarena
