#include "formats/games/parsed_game.hpp"

#include "formats/text/checks.hpp"

namespace hexarena {

bool ParsedGame::is_damaged() const {
    return !findings.empty() && (findings.has(checks::syntax) || findings.has(checks::truncated) ||
                                 findings.has(checks::too_large));
}

void ParsedGame::reset_record() {
    record.moves.clear();
    record = {.moves = std::move(record.moves)};
    variation_results.clear();
    other_game.clear();
}

} // namespace hexarena
