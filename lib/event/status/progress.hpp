#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/event/schedule/schedule.hpp"
#include "lib/event/store/games_in_progress.hpp"

namespace hexarena {

enum class EventState : std::uint8_t { stopped, running, paused, finished };

std::string_view name_of(EventState state);

/// How far a tournament has come, and what is being played.
struct EventProgress {
    EventState state = EventState::stopped;
    int games_played = 0;
    int games_left = 0;
    bool is_open_ended = false; ///< `games_left` is then only a cap.
    std::optional<Seconds> time_left;
    std::string round;   ///< As in "Round 2 of 5" or "Final". Empty if the format has no rounds.
    std::string verdict; ///< See `verdict_so_far`.
    /// The games that are being played, and the interrupted ones that are still needed.
    std::vector<GameInProgress> playing;
};

/// The progress of a schedule whose `replan` has been called, without games or the time left.
EventProgress progress_of(const Schedule& schedule, const FormatSettings& format,
                          EventState unless_finished);

/// The whole progress. It loads quickly however many games there are.
EventProgress load_progress(Database& database, const Schedule& schedule,
                            const FormatSettings& format);

/// An SPRT's ratio, a tuning's best values or the precision of adaptive play, in a few words;
/// otherwise empty.
std::string verdict_so_far(const Plan& plan, const FormatSettings& format);

/// A span of time as a clock shows it, as in 4:07 or 1:04:07.
std::string clock_text(Seconds span);

} // namespace hexarena
