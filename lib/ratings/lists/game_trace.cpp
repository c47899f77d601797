#include "lib/ratings/lists/game_trace.hpp"

#include <algorithm>

#include "lib/base/core/random.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {

GameTrace trace_of(const Rules& rules, std::string_view opening, std::int64_t moves_hash,
                   const std::optional<Result>& result) {
    const bool is_irregular =
        result && (is_fault(result->reason) || result->reason == Reason::ruling);
    std::uint64_t start = derive_seed(rules.size.columns << 8 | rules.size.rows, opening);
    start = derive_seed(derive_seed(start, to_string(rules.variant)), is_irregular ? 1 : 0);
    const std::uint64_t course =
        derive_seed(moves_hash, result ? 1 + static_cast<int>(result->winner) : 0);
    return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(course) | 1};
}

bool states_opening(const GameRecord& record) {
    return record.opening_length > 0 || !record.pair.empty();
}

bool shows_course(const GameRecord& record) {
    // A result without moves may belong to a pair too, but only a tournament names its games.
    return !record.moves.empty() || (states_opening(record) && !record.name.empty());
}

GameTrace trace_of(const GameRecord& record) {
    if (!shows_course(record)) {
        return {};
    }
    const std::size_t opening_length = states_opening(record) ? record.opening_length : 1;
    const std::string opening =
        to_string(std::span(record.moves).first(std::min(opening_length, record.moves.size())));
    return trace_of(record.rules, states_opening(record) ? opening : '?' + opening,
                    stored_moves_hash(record.moves, record.rules.size), record.result);
}

} // namespace hexarena
