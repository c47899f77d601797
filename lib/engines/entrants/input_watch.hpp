#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "lib/engines/entrants/enrolment.hpp"

namespace hexarena {

/// Watches the engines' inputs during a run, and tells what an engine writes from what is changed
/// under it. No cheap means says who wrote a file. So it is taken to be the engine's own if it
/// changes before the engine has finished its first game, while an engine has it open for writing,
/// or as the engines quit. An engine in a sandbox can write none.
class InputWatch {
public:
    struct Finding {
        PlayerId player = 0;
        std::string file;
        bool is_own = false; ///< Or else the engine is no longer the one that was entered.

        /// Sentences for the organiser, about the engine of this name.
        std::string describe(const std::string& name) const;
    };

    explicit InputWatch(Database& database) : database_(database) {}

    /// Begins to watch those contestants that it does not know yet.
    void add(const std::map<PlayerId, Contestant>& contestants);
    void forget(PlayerId player) { engines_.erase(player); }

    /// Call it when a game of this player has ended. Its trial ends with the next look.
    void note_game(PlayerId player);

    /// Returns what has changed, and stores which files are the engines' own. Unless it `must`, it
    /// takes at most a fiftieth of the time.
    std::vector<Finding> look(bool must);

    /// Call it once the engines have quit, after a `look` just before that.
    std::vector<Finding> look_after_quitting();

private:
    struct Watched {
        EngineInputs inputs;
        bool can_write = false;
        bool is_on_trial = false; ///< Any file that changes is its own.
        bool has_played = false;
    };

    void look_at(PlayerId player, Watched& engine, std::vector<Finding>& findings);

    Database& database_;
    std::map<PlayerId, Watched> engines_;
    std::chrono::steady_clock::time_point next_look_;
};

} // namespace hexarena
