#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "lib/base/os/interrupts.hpp"
#include "lib/event/schedule/schedule.hpp"
#include "lib/event/status/status.hpp"
#include "lib/event/terms/game_job.hpp"
#include "lib/event/terms/run_observer.hpp"
#include "tools/common/terminal.hpp"

namespace hexarena {

/// What `watch` shows: the progress, the leaders, the faults, the games in progress, and as many
/// boards as fit `height` lines. Every line is printable and ends in a line break.
std::string watch_text(const TournamentStatus& status, int height);

/// Shows a run on standard error. Faults, warnings and the organiser's changes get a line each.
class ProgressDisplay final : public RunObserver {
public:
    enum class Style : std::uint8_t {
        quiet,
        lines, ///< Every game gets a line too.
        panel, ///< A steady overview stays below the lines. It needs an interactive terminal.
    };

    /// The panel reads `database`. `on_start`, unless empty, is called as the games begin.
    ProgressDisplay(Style style, std::filesystem::path database, std::function<void()> on_start);
    ~ProgressDisplay() override;

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;
    void on_warning(const std::string& text) override;
    void on_progress(const Schedule& schedule) override;
    void on_notice(const std::string& text) override;
    void on_start() override;

private:
    std::string overview_of(const Schedule& schedule) const;
    void flush();

    Style style_;
    std::filesystem::path database_;
    std::function<void()> on_start_;
    std::optional<Panel> panel_;
    std::string overview_;
    std::chrono::steady_clock::time_point next_overview_;
    std::string lines_; ///< Written together at the next `on_progress`.
    std::string last_verdict_;
};

class Tournament;

/// Plays with a line for each game, unless it `is_quiet`. Returns nothing if it is interrupted
/// before the first game.
std::optional<TournamentStatus> play_with_lines(const Tournament& tournament,
                                                const std::filesystem::path& database,
                                                bool is_quiet, Interrupts& interrupts);

} // namespace hexarena
