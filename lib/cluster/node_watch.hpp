#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "lib/values/game_job.hpp"

namespace hexarena {

/// Keeps new tasks off nodes where games cannot be started. Such a node ends its tasks at once and
/// so attracts the whole queue; if each failure counted, it would soon stop the run.
class NodeWatch {
public:
    enum class Verdict : std::uint8_t {
        counts,
        now_avoided, ///< It counts, and is the reason for avoiding the node.
        excused,     ///< The node was known to be bad, but too late for this task.
    };

    /// `engine`, or the worker itself if that is empty, could not start on `node`, in the array
    /// with this serial number. `next_serial` is that of the first array still to be submitted.
    Verdict note_failure(const std::string& node, const std::string& engine, std::int64_t serial,
                         std::int64_t next_serial);

    /// Clears a node on which whatever had failed has now played.
    void note_game(const std::string& node, const PerSeat<std::string>& engines);

    /// For `--exclude`; empty if there are none.
    std::string avoided() const;

    /// For when no node is left, so that the nodes are not to blame. Every failure then counts.
    void give_up();

private:
    struct Failure {
        std::string engine;
        std::int64_t first_serial_spared = 0;
    };

    std::map<std::string, Failure> failures_;
    bool has_given_up_ = false;
};

} // namespace hexarena
