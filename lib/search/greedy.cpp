#include "lib/search/greedy.hpp"

#include "lib/search/circuit.hpp"

namespace hexarena {
namespace {

constexpr double stone_resistance = 0.01;
constexpr double least_conductance = 1e-9;

/// Builds the circuit of `colour` between the two sides that belong to `sides`.
void build_circuit(Circuit<double>& circuit, const Board& board, Colour colour, Colour sides) {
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

struct Evaluation {
    PerColour<double> conductance{{least_conductance, least_conductance}};
    /// For each cell, the sum of its shares of the current in each circuit.
    std::vector<double> importance;
};

Evaluation evaluate(const Board& board, bool free_sides) {
    Evaluation evaluation{.importance = std::vector<double>(board.size().cell_count())};
    Circuit<double> circuit;
    for (const Colour colour : both_colours) {
        for (const Colour sides : both_colours) {
            if (sides != colour && !free_sides) {
                continue;
            }
            build_circuit(circuit, board, colour, sides);
            const double conductance = circuit.solve() + least_conductance;
            evaluation.conductance[colour] = std::max(evaluation.conductance[colour], conductance);
            for (std::size_t index = 0; index < evaluation.importance.size(); ++index) {
                evaluation.importance[index] += circuit.currents()[index] / conductance;
            }
        }
    }
    return evaluation;
}

/// Large boards get fewer candidates, because each takes longer to evaluate.
std::size_t candidate_count(BoardSize size) {
    return std::clamp(4000 / size.cell_count(), 1, 16);
}

} // namespace

Cell greedy_move(const Position& position, SearchDeadline deadline, Random& random) {
    const auto& [board, mover, variant] = position;
    if (const auto urgent = urgent_cells(position); !urgent.empty()) {
        return urgent[random.below(urgent.size())];
    }
    const auto noise = [&] { return 1 + 0.02 * random.unit(); };
    const BoardSize size = board.size();
    std::vector<double> importance = evaluate(board, variant.free_sides).importance;
    for (double& value : importance) {
        value *= noise();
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
        const auto conductance = evaluate(next, variant.free_sides).conductance;
        const double ratio = noise() * conductance[mover] / conductance[other(mover)];
        if (ratio > best_ratio) {
            best_ratio = ratio;
            best = cell;
        }
    }
    return best;
}

} // namespace hexarena
