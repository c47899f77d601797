#pragma once

#include <functional>
#include <vector>

#include "lib/values/game_job.hpp"

namespace hexarena {

/// Somewhere that jobs are played. Outcomes may come late, twice and in any order, and may answer
/// jobs that an earlier run submitted; but each job submitted gets at least one, unless it is
/// withdrawn or cancelled. All calls come from one thread.
class Executor {
public:
    using GameTest = std::function<bool(GameId)>;
    using Warn = std::function<void(const std::string&)>;

    virtual ~Executor() = default;

    /// Comes before all else. Only for these jobs, which earlier runs may have submitted, are their
    /// outcomes valid; submitting one again does not have it played twice. `warn` tells the
    /// organiser something, and may be called until the last `collect`.
    virtual void begin(const std::vector<GameJob>& /*unplayed*/, const Warn& /*warn*/) {}

    /// How many jobs should be outstanding so that no processor waits for the coordinator.
    virtual std::size_t capacity() const = 0;

    virtual void submit(std::vector<GameJob> jobs) = 0;

    /// The outcomes that have come, if need be after waiting up to `patience`.
    virtual std::vector<GameOutcome> collect(Seconds patience) = 0;

    /// Says that everything collected so far is stored.
    virtual void acknowledge() {}

    /// Takes back those selected jobs that it can do without wasting work, and lists them.
    virtual std::vector<GameId> withdraw(const GameTest& selected) = 0;

    /// The same, but only of jobs that have not begun and that lose no place in a queue by it.
    virtual std::vector<GameId> withdraw_waiting(const GameTest& /*selected*/) { return {}; }

    /// Abandons all work at once. Games that had finished can still be collected.
    virtual void cancel() = 0;
};

/// Plays a fixed list of jobs, for callers that need no schedule and no database. `take` gets each
/// outcome once, replayed and in the order of the jobs, however they finish; a void one is not
/// tried again. `on_wait` is called several times a second.
void play_in_order(Executor& executor, const std::vector<GameJob>& jobs,
                   const std::function<void(const GameJob&, const GameOutcome&)>& take,
                   const std::function<void()>& on_wait = {});

} // namespace hexarena
