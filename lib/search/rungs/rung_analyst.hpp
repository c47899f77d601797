#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "lib/game/rules/board.hpp"

namespace hexarena {

enum class Prospect : std::uint8_t { open, won, lost };

/// What virtual connections show about a position, for its mover.
struct RungAnalysis {
    struct Candidate {
        Cell cell;
        float importance = 0; ///< Its shares of the current through both colours' connections.
    };

    Prospect prospect = Prospect::open;
    /// The moves that keep a win, or that do not lose at once.
    std::vector<Candidate> candidates;
    float advantage = 0; ///< From -1 to 1.
};

/// Analyses positions of ordinary Hex for the top rungs, and keeps its memory between them.
class RungAnalyst {
public:
    static constexpr int most_empty_cells = 192;

    RungAnalyst();
    ~RungAnalyst();

    RungAnalysis analyse(const Board& board, Colour mover);

private:
    struct Searches;
    std::unique_ptr<Searches> searches_;
};

/// The board with stones on the cells that are dead or captured. It has the same winner.
Board with_settled_cells(Board board);

} // namespace hexarena
