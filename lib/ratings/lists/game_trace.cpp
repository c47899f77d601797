#include "lib/ratings/lists/game_trace.hpp"

#include "lib/base/core/random.hpp"
#include "lib/game/record/identity.hpp"

namespace hexarena {
namespace {

GameTrace trace_from(std::uint64_t start, std::int64_t moves_hash,
                     const std::optional<Result>& result) {
    const bool is_irregular =
        result && (is_fault(result->reason) || result->reason == Reason::ruling);
    const std::uint64_t course =
        derive_seed(moves_hash, result ? 1 + static_cast<int>(result->winner) : 0);
    return {static_cast<std::uint32_t>(derive_seed(start, is_irregular ? 1 : 0)),
            static_cast<std::uint32_t>(course) | 1};
}

} // namespace

GameTrace trace_of(const Rules& rules, std::string_view opening, std::int64_t moves_hash,
                   const std::optional<Result>& result) {
    return trace_from(start_hash(rules, opening), moves_hash, result);
}

bool shows_course(const GameRecord& record) {
    // A row of results may belong to a pair too, but it has a reason only if it has a digest.
    return record.length() > 0 ||
           (states_opening(record) && record.result && record.result->reason != Reason::unknown);
}

GameTrace trace_of(const GameRecord& record) {
    if (!shows_course(record)) {
        return {};
    }
    return record.digest
               ? trace_from(record.digest->start, record.digest->moves, record.result)
               : trace_from(start_hash(record), stored_moves_hash(record.moves, record.rules.size),
                            record.result);
}

} // namespace hexarena
