#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/record/game_record.hpp"

namespace hexarena {

/// Which games are wanted. A game must meet every condition that is set, and any one entry of a
/// list. Text is compared without regard to ASCII case.
struct Selection {
    std::vector<std::string> players; ///< Whole names, in which `*` and `?` are wild.
    std::optional<BoardSize> size;
    std::vector<std::string> events; ///< Parts of the event's name.
    /// YYYY, YYYY-MM or YYYY-MM-DD, both inclusive. An undated game meets neither.
    std::string since;
    std::string until;
    /// `first`, `second`, `decided`, `unfinished`, or a reason such as `resignation`.
    std::vector<std::string> results;
    std::size_t least_moves = 0;
    /// Leaves out a record that was met before; see `identity_of`.
    bool unique = false;

    /// Throws `UsageError` for a date or a result that means nothing.
    void validate() const;

    /// Whether the game meets all conditions but `unique`.
    bool matches(const GameRecord& record) const;
};

} // namespace hexarena
