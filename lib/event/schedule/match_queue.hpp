#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "lib/event/schedule/ledger.hpp"

namespace hexarena {

/// How many engines can be expected to stay running for each concurrent game. A field is large if
/// it has more players, so that the order of its games may decide how often engines are started.
inline constexpr int engines_kept_running = 8;

/// What a format's matches are like, which decides the best order of their games in a large field.
enum class GameOrder : std::uint8_t {
    few_opponents,
    many_opponents,
    in_step, ///< The matches must keep pace with one another.
};

/// The order in which matches get their games. Earlier stages come first.
///
/// Within a stage, every match gets its first pair of games before any gets its second, so that
/// partial results are balanced. A large field is also ordered so that running engines are used
/// again. Where everyone has many opponents, a few players at a time meet each of the others in
/// turn. Where they have few, each match is played whole instead.
class MatchQueue {
public:
    MatchQueue() = default;
    MatchQueue(GameOrder order, int players);

    /// Queues the match with this index, whose next game has this number.
    void push(int index, const Encounter& match, int number);

    /// Removes the first match, and returns its index.
    std::optional<int> pop();

private:
    struct Place {
        int stage = 0;
        int pair = 0;
        int hosts = 0; ///< Numbers the few players who meet each of the others in turn.
        PlayerId guest = 0;
        int index = 0;

        auto operator<=>(const Place&) const = default;
    };

    bool is_large_ = false;
    bool has_many_opponents_ = false;
    std::vector<Place> heap_;
};

} // namespace hexarena
