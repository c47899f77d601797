#include "lib/search/rungs/rung_analyst.hpp"

#include <algorithm>

#include "lib/search/circuit.hpp"
#include "lib/search/rungs/rung_links.hpp"
#include "lib/search/rungs/rung_rings.hpp"
#include "lib/search/vertex_set.hpp"

namespace hexarena {
namespace {

unsigned ring_around(const Board& board, Cell cell) {
    const BoardSize size = board.size();
    unsigned ring = 0;
    int shift = 0;
    for (const Cell next : neighbours(cell)) {
        const unsigned sides = (next.y < 0 || next.y == size.rows ? 1 : 0) |
                               (next.x < 0 || next.x == size.columns ? 2 : 0);
        const std::optional<Colour> stone = sides == 0 ? board.at(next) : std::nullopt;
        ring |= (stone ? 1 + static_cast<unsigned>(*stone) : sides) << shift;
        shift += 2;
    }
    return ring;
}

/// Fills a dead cell, or a pair in which one colour's stone on either cell kills the other.
bool settle_cell(Board& board, Cell cell) {
    const unsigned ring = ring_around(board, cell);
    if (ring_facts[ring].is_dead) {
        board.place(cell, Colour::black);
        return true;
    }
    for (int side = 0; side < 3 && ring_facts[ring].useless_for != 0; ++side) {
        const Cell partner = neighbours(cell)[side];
        for (const Colour captor : both_colours) {
            const unsigned mark = (1 + static_cast<unsigned>(captor)) << (2 * side);
            if ((ring >> (2 * side) & 3) == 0 && ring_facts[ring | mark].is_dead &&
                ring_facts[ring_around(board, partner) | mark << 6].is_dead) {
                board.place(cell, captor);
                board.place(partner, captor);
                return true;
            }
        }
    }
    return false;
}

/// One colour's view of a board: which of its nodes each cell belongs to. See `RungLinks`.
class ColourNodes {
public:
    ColourNodes(const Board& board, Colour colour, std::span<const Cell> empty)
        : board_(board), colour_(colour), first_side_(static_cast<int>(empty.size())),
          count_(first_side_ + 2), nodes_(board.size().cell_count(), none) {
        const BoardSize size = board.size();
        for (int node = 0; node < first_side_; ++node) {
            nodes_[size.index_of(empty[node])] = node;
        }
        const std::vector<Cell> stones = board.cells_of(colour);
        for (const Cell stone : stones) {
            for (const Cell next : neighbours(stone)) {
                if (!size.contains(next) && at(next) != none) {
                    spread(stone, at(next));
                }
            }
        }
        for (const Cell stone : stones) {
            if (at(stone) == none) {
                spread(stone, count_++);
            }
        }
    }

    static constexpr int none = -1;

    int count() const { return count_; }

    /// The cell may lie just beyond the board.
    int at(Cell cell) const {
        const BoardSize size = board_.size();
        if (size.contains(cell)) {
            return nodes_[size.index_of(cell)];
        }
        const int line = colour_ == Colour::black ? cell.y : cell.x;
        const int lines = colour_ == Colour::black ? size.rows : size.columns;
        return line < 0 ? first_side_ : line == lines ? first_side_ + 1 : none;
    }

private:
    void spread(Cell first, int node) {
        for (std::vector waiting{first}; !waiting.empty();) {
            const Cell cell = waiting.back();
            waiting.pop_back();
            if (board_.size().contains(cell) && board_.at(cell) == colour_ && at(cell) == none) {
                nodes_[board_.size().index_of(cell)] = node;
                std::ranges::copy(neighbours(cell), std::back_inserter(waiting));
            }
        }
    }

    const Board& board_;
    Colour colour_;
    int first_side_;
    int count_;
    std::vector<int> nodes_;
};

} // namespace

template <typename Set>
class LinkAnalysis {
public:
    RungAnalysis analyse(const Board& board, Colour mover, std::span<const Cell> empty) {
        RungAnalysis found;
        std::vector<float> importance(empty.size());
        const auto offer = [&](const Set& cells) {
            for (const int cell : cells) {
                found.candidates.push_back({empty[cell], importance[cell]});
            }
        };
        const int rival_nodes = search(board, other(mover), empty, false);
        if (links_.has_won(false)) {
            return {Prospect::lost};
        }
        const Set must_play = links_.must_play();
        const float rival = conduct(rival_nodes, importance);
        const int own_nodes = search(board, mover, empty, true);
        if (links_.has_won(true)) {
            found.prospect = Prospect::won;
            offer(links_.winning_cells());
            return found;
        }
        const float own = conduct(own_nodes, importance);
        found.advantage = (own - rival) / (own + rival);
        offer(must_play);
        return found;
    }

private:
    /// Returns the number of nodes.
    int search(const Board& board, Colour colour, std::span<const Cell> empty, bool is_to_move) {
        const ColourNodes nodes(board, colour, empty);
        const int cells = static_cast<int>(empty.size());
        std::vector<unsigned> sides(cells);
        touching_.clear();
        for (int cell = 0; cell < cells; ++cell) {
            for (const Cell next : neighbours(empty[cell])) {
                if (const int node = nodes.at(next); node >= cells) {
                    sides[cell] |= node < cells + 2 ? 1 << (node - cells) : 0;
                    touching_.push_back({cell, node});
                }
            }
            for (const Cell next : neighbours(empty[cell])) {
                // A step along a side leads nowhere.
                if (const int node = nodes.at(next);
                    node != ColourNodes::none && node < cell && (sides[node] & sides[cell]) == 0) {
                    touching_.push_back({cell, node});
                }
            }
        }
        links_.search(cells, nodes.count(), touching_, is_to_move);
        return nodes.count();
    }

    /// Takes the links for wires, adds each cell's share of the current to its importance, and
    /// returns the conductance. The sides' own nodes of the circuit stay unused.
    float conduct(int nodes, std::vector<float>& importance) {
        const int cells = static_cast<int>(importance.size());
        circuit_.reset(nodes, nodes - 1);
        for (const auto& [one, two, carrier] : links_.first_links()) {
            const int stones = (one >= cells ? 1 : 0) + (two >= cells ? 1 : 0);
            const float wire = std::array{1.0F, 2.0F, 6.0F}[stones] /
                               (1 + 0.7F * static_cast<float>(carrier.size()));
            if (one == cells || two == cells) {
                circuit_.join_source(one + two - cells, wire);
            } else if (one == cells + 1 || two == cells + 1) {
                circuit_.join_sink(one + two - cells - 1, wire);
            } else {
                circuit_.join(one, two, wire);
            }
        }
        const float total = circuit_.solve() + 0.01F;
        std::ranges::transform(importance, circuit_.currents(), importance.begin(),
                               [&](float sum, float current) { return sum + current / total; });
        return total;
    }

    RungLinks<Set> links_;
    std::vector<typename RungLinks<Set>::Link> touching_;
    Circuit<float> circuit_;
};

struct RungAnalyst::Searches {
    LinkAnalysis<VertexSet<1>> small;
    LinkAnalysis<VertexSet<2>> medium;
    LinkAnalysis<VertexSet<3>> large;
};

RungAnalyst::RungAnalyst() : searches_(std::make_unique<Searches>()) {}
RungAnalyst::~RungAnalyst() = default;

RungAnalysis RungAnalyst::analyse(const Board& board, Colour mover) {
    if (const auto winner = board.winner()) {
        return {winner == mover ? Prospect::won : Prospect::lost};
    }
    const std::vector<Cell> empty = board.empty_cells();
    return empty.size() <= 64    ? searches_->small.analyse(board, mover, empty)
           : empty.size() <= 128 ? searches_->medium.analyse(board, mover, empty)
                                 : searches_->large.analyse(board, mover, empty);
}

Board with_settled_cells(Board board) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const Cell cell : board.empty_cells()) {
            has_changed |= board.is_empty(cell) && settle_cell(board, cell);
        }
    }
    return board;
}

} // namespace hexarena
