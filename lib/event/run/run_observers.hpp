#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lib/event/executors/executor.hpp"
#include "lib/event/terms/run_observer.hpp"

namespace hexarena {

/// The observers of a run. It holds back what they are to learn until that has been stored.
class RunObservers {
public:
    void add(RunObserver& observer) { observers_.push_back(&observer); }
    /// For one that must learn of each game even if the others fail.
    void add_in_front(RunObserver& observer) { observers_.insert(observers_.begin(), &observer); }

    void note_outcome(GameJob job, GameOutcome outcome) {
        outcomes_.emplace_back(std::move(job), std::move(outcome));
    }

    /// Returns the text.
    const std::string& warn(std::string text) { return warnings_.emplace_back(std::move(text)); }

    /// Passes on all that was noted, and then the progress.
    void release(const Schedule& schedule);

    /// Tells them at once of a game in progress that has been saved.
    void tell_of(const GameJob& job, const RunningGame& running, bool has_moved) const;

private:
    std::vector<RunObserver*> observers_;
    std::vector<std::pair<GameJob, GameOutcome>> outcomes_;
    std::vector<std::string> warnings_;
};

/// Warns early, and once, when games repeat each other, so that a long run is not wasted. It
/// remembers only the first few thousand games; the final summary counts all repeats.
class RepeatWatch final : public RunObserver {
public:
    explicit RepeatWatch(RunObserver& display) : display_(display) {}

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;

private:
    RunObserver& display_;
    RepeatCounter repeats_;
    int games_ = 0;
};

/// Warns, once for each engine, that it writes text other than replies to its standard output.
class StrayTextWatch final : public RunObserver {
public:
    explicit StrayTextWatch(RunObserver& display) : display_(display) {}

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;

private:
    RunObserver& display_;
    std::set<std::string> reported_;
};

/// Appends the games' transcripts to a file, in blocks that each begin with a line naming the game.
/// A short game is one block, and a longer one is written as it goes.
class ProtocolLog final : public RunObserver {
public:
    /// If `is_forced`, it empties a file that is not such a log. Throws `Error` at once if the file
    /// cannot be written.
    ProtocolLog(std::filesystem::path path, bool is_forced);

    /// Whether a text begins as such a log does.
    static bool recognises(std::string_view text) {
        return text.starts_with("# Game ") || text.starts_with("# Void attempt ");
    }

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;
    void on_transcript(const GameJob& job, const std::string& text) override;

private:
    std::filesystem::path path_;
    GameId open_block_ = 0; ///< The game in progress whose lines were written last, if any.
};

} // namespace hexarena
