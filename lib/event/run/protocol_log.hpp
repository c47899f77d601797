#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "lib/event/terms/game_job.hpp"
#include "lib/event/terms/run_observer.hpp"

namespace hexarena {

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
