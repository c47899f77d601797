#pragma once

#include <optional>
#include <string_view>

#include "lib/hex/side.hpp"

namespace hexarena {

/// How a game was decided.
enum class Reason : std::uint8_t {
    connection,
    resignation,
    time,
    crash,
    illegal_move,
    protocol,
    forfeit,
    adjudication,
    ruling,
    unknown, ///< Decided, and the source does not say how.
};

/// The name in JSON and in the database, such as `illegal-move`.
std::string_view name_of(Reason reason);
std::optional<Reason> parse_reason(std::string_view name);

/// The end of a decided game.
struct Result {
    Seat winner = Seat::first;
    Reason reason = Reason::unknown;

    bool operator==(const Result&) const = default;
};

/// Nobody for an undecided game.
inline std::optional<Seat> winner_of(const std::optional<Result>& result) {
    return result ? std::optional(result->winner) : std::nullopt;
}

/// Whether a loss for this reason is a failure of the player rather than of its play.
bool is_fault(Reason reason);

} // namespace hexarena
