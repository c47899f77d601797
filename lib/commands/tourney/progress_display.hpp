#pragma once

#include <chrono>

#include "lib/terminal/terminal.hpp"
#include "lib/tournament/run_observer.hpp"

namespace hexarena {

/// Shows a run on standard error: a line for each game, or on a terminal a bar with the time
/// remaining, above which only faults and warnings are written.
class ProgressDisplay final : public RunObserver {
public:
    ProgressDisplay(bool has_bar, const FormatSettings& format)
        : has_bar_(has_bar), format_(format) {}
    ~ProgressDisplay() override;

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;
    void on_warning(const std::string& text) override;
    void on_progress(const Schedule& schedule) override;
    void on_notice(const std::string& text) override;
    void on_start() override { start_ = std::chrono::steady_clock::now(); }

private:
    std::string bar(const Schedule& schedule) const;
    std::string verdict_so_far(const Plan& plan) const;

    void flush();

    bool has_bar_;
    StatusLine bar_;
    FormatSettings format_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    int games_this_run_ = 0;
    std::string lines_; ///< Written together at the next `on_progress`.
    std::string last_verdict_;
};

} // namespace hexarena
