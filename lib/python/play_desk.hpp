#pragma once

// Games have threads of their own, but Python's functions expect the thread that called `play`. The
// games therefore hand errands in at a desk, from which that thread takes them.

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lib/base/os/deadline.hpp"
#include "lib/event/terms/game_job.hpp"

namespace hexarena {

/// What a game wants done. A game has one at a time.
class Errand {
public:
    /// Errands with the same `batch` are carried out together, unless that is empty.
    Errand(GameId game, std::string batch) : game_(game), batch_(std::move(batch)) {}
    virtual ~Errand() = default;

    /// Carries out this errand and the others of `batch`, of which it is the first.
    virtual void carry_out(const std::vector<Errand*>& batch) = 0;

private:
    friend class Desk;

    GameId game_;
    std::string batch_;
    std::size_t rounds_waited_ = 1;
    bool is_taken_ = false;
    bool is_done_ = false;
    std::condition_variable done_;
};

/// A desk that gathers does nothing until every game that it can expect is waiting. Batches are
/// then as large as they can be, and the same in every run, unless a game keeps the others waiting
/// for longer than `patience`.
class Desk {
public:
    static constexpr Seconds patience{1};

    Desk(bool gathers, std::size_t games_at_once)
        : gathers_(gathers), games_at_once_(games_at_once) {}

    // For the games' threads.

    /// Each player that may hand in errands enters before its game, and leaves after it.
    void enter(GameId game);
    void leave(GameId game);

    /// Returns once the errand has been carried out. Throws `Cancelled`.
    void hand_in(Errand& errand, const Cancellation& cancellation);

    // For the run's thread.

    /// No game will begin until one of this many has ended; with nothing, any number may.
    void expect(std::optional<std::size_t> games);

    /// Makes `serve` return without waiting.
    void ring();

    // For the serving thread.

    /// Waits up to `timeout` for errands, and has `with_gil` call the function that carries them
    /// out. If that throws, the errands that are not done go on waiting.
    void serve(Seconds timeout, const std::function<void(const std::function<void()>&)>& with_gil);

private:
    using Batch = std::vector<Errand*>;

    bool is_ready() const;
    bool have_all_begun() const;
    void note_change();
    std::vector<Batch> take(Seconds timeout);
    std::vector<Batch> choose_batches();
    void hand_back(const Batch& batch, bool is_done);

    const bool gathers_;
    const std::size_t games_at_once_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::chrono::steady_clock::time_point last_change_;
    std::map<GameId, int> entered_; ///< How many players of each game.
    std::map<GameId, Errand*> waiting_;
    std::set<GameId> late_; ///< These are not waited for until their next errand.
    std::optional<std::size_t> expected_;
    /// False after games have failed to begin, until they all have. Some may have no function.
    bool awaits_beginnings_ = true;
    bool has_rung_ = false;
};

} // namespace hexarena
