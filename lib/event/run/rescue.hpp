#pragma once

#include <cstddef>
#include <string>

#include "lib/event/store/database.hpp"
#include "lib/event/terms/run_observer.hpp"

namespace hexarena {

/// Saves a run's games after its database has been lost. A file that is deleted, moved or replaced
/// can still be copied whole. Against one that is overwritten, this keeps a short copy of each game
/// of the run in a temporary file.
class Rescue final : public RunObserver {
public:
    Rescue();

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;
    void on_progress(const Schedule& schedule) override;

    /// Writes the games beside the database, or else in the current, the home or the temporary
    /// folder. Returns the message that says what happened, and where they are.
    std::string save(Database& database, const Rules& rules);

private:
    std::string games_as_sgf(const Rules& rules) const;

    Descriptor spool_;    ///< Empty if there is no temporary folder.
    std::string pending_; ///< The games that are not in the spool.
    bool is_spool_full_ = false;
    std::size_t spooled_bytes_ = 0;
};

} // namespace hexarena
