#pragma once

#include <atomic>
#include <future>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lib/event/run/requests.hpp"
#include "lib/event/run/run_start.hpp"

namespace hexarena {

/// Takes engines into a tournament while its games are being played. They are built and tried on
/// another thread, so that games are saved meanwhile.
class Admission {
public:
    /// What a run is going on with.
    struct RunningField {
        RunSetup setup;
        TournamentState state;
        std::set<PlayerId> playing; ///< The engines that are being given games.
    };

    struct Admitted {
        TournamentConfig config;
        TournamentState state; ///< As it was, with the new players and line-up.
        Enrolment enrolment;
        std::vector<PlayerId>
            newcomers; ///< Those that were not playing, or moved. They may have failed.
        std::vector<std::string> lines; ///< For the organiser.
    };

    /// Begins to prepare the withdrawn engine that is `reinstated`. Without one, it reads the
    /// tournament's file again, for its number of games or rounds and its engines that are not
    /// playing.
    Admission(RunningField field, std::optional<ReinstateRequest> reinstated);

    /// Abandons the work, and waits for its thread to notice.
    ~Admission() { is_cancelled_ = true; }

    bool is_ready() const { return work_.wait_for(Seconds(0)) == std::future_status::ready; }

    /// Stores what was prepared. The last of the `lines` says what has changed. Throws
    /// `UsageError`, and stores nothing, if the file changes a rule, the openings or an engine that
    /// is playing and has not just `moved`, or if a reinstated or moved engine cannot play.
    Admitted store(Database& database);

private:
    Admitted prepare(RunningField field) const;

    std::optional<ReinstateRequest> reinstated_;
    std::atomic<bool> is_cancelled_ = false;
    std::future<Admitted> work_; ///< Last, so that its thread ends first.
};

} // namespace hexarena
