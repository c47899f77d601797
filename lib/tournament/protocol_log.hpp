#pragma once

#include <filesystem>

#include "lib/tournament/run_observer.hpp"

namespace hexarena {

/// Appends each game's whole transcript to a file, once the game is over.
class ProtocolLog final : public RunObserver {
public:
    /// Throws `Error` at once if the file cannot be written.
    explicit ProtocolLog(std::filesystem::path path);

    void on_outcome(const GameJob& job, const GameOutcome& outcome) override;

private:
    std::filesystem::path path_;
};

} // namespace hexarena
