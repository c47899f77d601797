#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "lib/game/rules/board.hpp"
#include "lib/game/rules/side.hpp"

namespace hexarena {

/// The solver's form of a position: one graph on the empty cells for each colour. In a colour's
/// graph, its own stones are contracted into links between their neighbours, and the opponent's
/// stones are deleted. Either graph alone determines the winner of every completion of the board.
/// `Set` is a `VertexSet`.
template <typename Set>
class PositionGraphs {
public:
    /// Vertex `n` is `cells[n]`. `cells` must be all the empty cells, and the board must have no
    /// winner.
    PositionGraphs(const Board& board, std::span<const Cell> cells);

    int vertex_count() const { return static_cast<int>(touching_.size()); }
    const Set& empty() const { return empty_; }
    std::optional<Colour> winner() const { return winner_; }

    /// Returns the empty cells adjacent to a vertex on the board.
    Set touching(int vertex) const { return touching_[vertex] & empty_; }

    /// Returns a vertex and the empty cells adjacent to it, directly or through the stones and
    /// sides of `colour`.
    Set links(Colour colour, int vertex) const { return graphs_[colour].links[vertex] & empty_; }

    /// Returns the empty cells adjacent to side 0 or 1 of `colour`, directly or through its stones.
    Set side(Colour colour, int which) const { return graphs_[colour].sides[which] & empty_; }

    /// Returns the neighbours of each group of stones that touches no side. The sets may include
    /// vertices that have since been filled.
    const std::vector<Set>& groups(Colour colour) const { return graphs_[colour].groups; }

    /// Puts a stone on an empty vertex, and sets the winner if it connects the sides of `colour`.
    void place(int vertex, Colour colour);

    /// Removes a dead cell from both graphs.
    void discard(int vertex) { empty_.remove(vertex); }

private:
    struct Graph {
        std::vector<Set> links;
        std::array<Set, 2> sides;
        std::vector<Set> groups;
    };

    /// Adds a group of stones with these neighbours. `on_side` says which sides it touches.
    void add_group(Graph& graph, Set neighbours, std::array<bool, 2> on_side);
    void add_stones(const Board& board, std::span<const int> vertex_at, Colour colour);

    Set empty_;
    std::vector<Set> touching_;
    PerColour<Graph> graphs_;
    std::optional<Colour> winner_;
};

/// Returns whether a cell is adjacent to side 0, and whether to side 1, of `colour`.
inline std::array<bool, 2> sides_touched(Cell cell, Colour colour, BoardSize size) {
    if (colour == Colour::black) {
        return {cell.y == 0, cell.y == size.rows - 1};
    }
    return {cell.x == 0, cell.x == size.columns - 1};
}

template <typename Set>
PositionGraphs<Set>::PositionGraphs(const Board& board, std::span<const Cell> cells)
    : touching_(cells.size()) {
    const BoardSize size = board.size();
    std::vector<int> vertex_at(size.cell_count());
    for (int vertex = 0; vertex < vertex_count(); ++vertex) {
        vertex_at[size.index_of(cells[vertex])] = vertex;
        empty_.add(vertex);
    }
    for (const int vertex : empty_) {
        for (const Cell next : neighbours(cells[vertex])) {
            if (size.contains(next) && board.is_empty(next)) {
                touching_[vertex].add(vertex_at[size.index_of(next)]);
            }
        }
    }
    for (const Colour colour : both_colours) {
        Graph& graph = graphs_[colour];
        graph.links = touching_;
        for (const int vertex : empty_) {
            graph.links[vertex].add(vertex);
            const auto on_side = sides_touched(cells[vertex], colour, size);
            add_group(graph, Set::of(vertex), {on_side[0], false});
            add_group(graph, Set::of(vertex), {false, on_side[1]});
        }
        add_stones(board, vertex_at, colour);
    }
}

template <typename Set>
void PositionGraphs<Set>::add_stones(const Board& board, std::span<const int> vertex_at,
                                     Colour colour) {
    const BoardSize size = board.size();
    std::vector<bool> seen(size.cell_count());
    std::vector<Cell> waiting;
    const auto visit = [&](Cell cell) {
        if (board.at(cell) == colour && !seen[size.index_of(cell)]) {
            seen[size.index_of(cell)] = true;
            waiting.push_back(cell);
        }
    };
    for (int index = 0; index < size.cell_count(); ++index) {
        Set around;
        std::array<bool, 2> on_side{};
        for (visit(size.cell_at(index)); !waiting.empty();) {
            const Cell stone = waiting.back();
            waiting.pop_back();
            const auto touched = sides_touched(stone, colour, size);
            on_side = {on_side[0] || touched[0], on_side[1] || touched[1]};
            for (const Cell next : neighbours(stone)) {
                if (size.contains(next) && board.is_empty(next)) {
                    around.add(vertex_at[size.index_of(next)]);
                } else if (size.contains(next)) {
                    visit(next);
                }
            }
        }
        add_group(graphs_[colour], around, on_side);
    }
}

template <typename Set>
void PositionGraphs<Set>::place(int vertex, Colour colour) {
    Graph& graph = graphs_[colour];
    empty_.remove(vertex);
    const std::array on_side{graph.sides[0].has(vertex), graph.sides[1].has(vertex)};
    if (on_side[0] && on_side[1]) {
        winner_ = colour;
        return;
    }
    std::erase_if(graph.groups, [&](const Set& group) { return group.has(vertex); });
    add_group(graph, links(colour, vertex), on_side);
}

template <typename Set>
void PositionGraphs<Set>::add_group(Graph& graph, Set neighbours, std::array<bool, 2> on_side) {
    if (on_side[0] || on_side[1]) {
        neighbours = (graph.sides[on_side[0] ? 0 : 1] |= neighbours) & empty_;
    } else if (neighbours.size() > 1) {
        graph.groups.push_back(neighbours);
    }
    for (const int vertex : neighbours) {
        graph.links[vertex] |= neighbours;
    }
}

} // namespace hexarena
