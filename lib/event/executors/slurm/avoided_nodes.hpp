#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "lib/event/terms/game_job.hpp"

namespace hexarena {

/// The nodes on which games could not be started, which new tasks avoid. Such a node ends its tasks
/// at once, so Slurm gives it the whole queue; if each failure counted as a void attempt, it would
/// soon stop the run.
class AvoidedNodes {
public:
    enum class Verdict : std::uint8_t {
        counts,      ///< The failure counts as a void attempt.
        now_avoided, ///< It counts, and is the reason for avoiding the node.
        excused,     ///< It does not count: the task was submitted before the node was avoided.
    };

    /// Records that `engine`, or the worker itself if that is empty, could not start on `node`, in
    /// the job array with this `serial` number. `next_serial` is the number of the next array to be
    /// submitted.
    Verdict note_failure(const std::string& node, const std::string& engine, std::int64_t serial,
                         std::int64_t next_serial);

    /// Records a game that was played on `node`. The node is used again if whatever had failed
    /// there took part.
    void note_game(const std::string& node, const PerSeat<std::string>& engines);

    /// The avoided nodes, as the value of sbatch's `--exclude`. Empty if there are none.
    std::string avoided() const;

    /// Stops avoiding nodes for good, after which every failure counts. This is for when no node is
    /// left, so that the nodes cannot be the cause.
    void give_up();

private:
    struct Failure {
        std::string engine;
        std::int64_t first_excluding_serial = 0;
    };

    std::map<std::string, Failure> failures_;
    bool has_given_up_ = false;
};

} // namespace hexarena
