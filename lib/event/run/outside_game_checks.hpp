#pragma once

#include <vector>

#include "lib/event/store/entered_records.hpp"
#include "lib/event/store/state.hpp"

namespace hexarena {

/// Decides whether games that were played elsewhere may be entered: each must fit the tournament,
/// and none may come to count twice.
class OutsideGameChecks {
public:
    /// Throws `Error`, naming the first game that may not.
    OutsideGameChecks(Database& database, const TournamentState& state,
                      const std::vector<StoredEntry>& stored,
                      const std::vector<OutsideGame>& handed_in);

    /// One for each game that was handed in.
    const std::vector<EnteredGame>& games() const { return games_; }

    /// Results without moves, round or name cannot be told from others like them. Throws `Error` if
    /// there are several and every one is stored already, as when a sheet is entered twice. Call it
    /// if the schedule has no room for them all.
    void refuse_if_all_are_known() const;

private:
    std::vector<EnteredGame> games_;
    bool are_all_known_ = false;
};

} // namespace hexarena
