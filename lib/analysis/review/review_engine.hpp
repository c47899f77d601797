#pragma once

#include <functional>
#include <optional>
#include <string>

#include "lib/analysis/engine_options.hpp"
#include "lib/analysis/review/game_review.hpp"
#include "lib/engines/gtp/advice.hpp"
#include "lib/engines/gtp/engine.hpp"

namespace hexarena {

/// A GTP engine that adds its advice to reviews. It keeps running from game to game, and after a
/// fault is started again for the next game.
class ReviewEngine {
public:
    /// Throws `UsageError` if the command names no program, and `Error` if it does not start.
    explicit ReviewEngine(const EngineOptions& options);

    /// The name that the engine reports, or else that of its program.
    const std::string& name() const { return name_; }

    /// Adds advice on each position, and calls `on_progress` after each. If the engine fails, the
    /// advice so far is kept and a description of the failure is returned.
    std::optional<std::string> advise(GameReview& review, const std::function<void()>& on_progress);

private:
    void start();
    std::string describe(const PlayerFault& fault);

    EngineOptions options_;
    EngineSpec spec_;
    std::string name_;
    std::optional<Engine> engine_;
    std::optional<Advisor> advisor_;
};

} // namespace hexarena
