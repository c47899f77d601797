#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "lib/base/process/guard.hpp"
#include "lib/engines/protocols.hpp"

namespace hexarena {

struct PoolLimits {
    int slots = 1; ///< How many games are played at once.
    /// So many processes are kept whatever memory is free.
    std::size_t usual_size = 8;
    /// So many are kept while a quarter of the machine's memory is free.
    std::size_t largest_size = 8;
    /// Whether games wait rather than run more than `largest_size`, which is then at least 2.
    bool is_size_strict = false;
    /// Whether a process keeps to the slot that started it, as it must if slots are pinned.
    bool binds_to_slots = false;
    /// Whether the field is large, so that trials leave their processes for the games.
    bool is_large_field = false;
};

class EngineLoan;

/// The engines that a run keeps running between its games, for all its threads.
///
/// A process is used again only for an entry that is the same in every setting, except a set-up
/// that it says may change, and never for both seats of one game. One that was started with
/// `{slot}` serves only the slots that give it the same value. No entrant has more processes than
/// its `most_instances`, except that a game against itself always gets two.
class EnginePool {
public:
    /// Null for a seat that needs no process.
    using Seats = PerSeat<const Entrant*>;

    /// Lists engines by `instance_name`, in the order in which they will next be needed.
    using Forecast = std::function<std::vector<std::string>()>;

    /// What a game would have to start, apart from engines that restart anyway.
    struct Demand {
        int starts = 0;
        int copies = 0;          ///< Those of the starts whose engine already has a process.
        bool could_wait = false; ///< One of those processes would serve, once its game is over.
    };

    explicit EnginePool(const PoolLimits& limits);
    ~EnginePool() { stop_idle(); }

    const PoolLimits& limits() const { return limits_; }

    /// Returns nothing if a limit makes the game wait for another to end.
    std::optional<Demand> demand(const Seats& seats, int slot) const;

    /// Reserves a process for each seat, or returns nothing as `demand` does. To make room, it
    /// chooses the idle engines that are needed last, and then the least recently used. The pool
    /// must outlive the loan.
    std::optional<EngineLoan> lend(const Seats& seats, int slot, const Forecast& forecast = {});

    /// Stops every engine that is not lent, and waits for their end.
    void stop_idle();

    /// How long an engine has taken to start, on average; 0 before the first.
    Seconds start_time() const;

private:
    friend class EngineLoan;

    enum class State : std::uint8_t { idle, lent, leaving };

    /// A process, or the room for one. Only its borrower touches one that is not idle, and changes
    /// the members that `serves` reads only under the lock.
    struct Place {
        Entrant entrant;
        /// Started for the second seat of a game that has the same entry in both seats.
        bool is_second_copy = false;
        int period = 1; ///< It can serve the slots that are a multiple of this away from its own.
        int slot = 0;   ///< That of its latest game.
        State state = State::lent;
        std::uint64_t last_use = 0;
        // The engine holds on to these two, and they follow those of its borrower.
        std::optional<Cancellation> cancellation;
        Transcript transcript;
        std::unique_ptr<RunningEngine> engine;

        bool serves(const Seats& seats, Seat seat, int game_slot) const;
    };
    using Places = std::vector<Place*>;

    bool must_wait(const Seats& seats) const;
    Place* find_idle(const Seats& seats, Seat seat, int slot);
    Place* add_place(const Seats& seats, Seat seat, int slot, Places& leaving);
    void make_room(const Forecast& forecast, Places& leaving);
    std::size_t size_allowed();
    void evict(Place& place, Places& leaving);
    void stop(const Places& leaving);
    void give_back(Place& place);
    void remove(const Place& place);
    void shrink_to(std::size_t size);
    std::size_t least_size() const { return 2 * static_cast<std::size_t>(limits_.slots); }

    const PoolLimits limits_;
    /// One for all, or one for each slot that is pinned and a last for the trials.
    std::deque<GuardPool> guards_;
    std::mutex stopping_idle_;
    /// Starts that are being tried again. Meanwhile other threads must not fill the pool anew.
    std::atomic<int> retries_ = 0;

    mutable std::mutex mutex_;
    std::map<std::string, std::list<Place>> places_; ///< By `instance_name`.
    std::size_t size_ = 0;                           ///< Without those that are leaving.
    std::size_t busy_ = 0;                           ///< Lent or leaving.
    std::size_t size_that_fits_;                     ///< Lowered when engines lack memory.
    std::uint64_t uses_ = 0;
    Seconds time_in_starts_{};
    int starts_ = 0;
    std::chrono::steady_clock::time_point memory_checked_;
};

/// The processes of one game or trial, for one thread. Destroying it gives back those that run.
class EngineLoan {
public:
    using Preparation = std::function<void(RunningEngine&)>;

    EngineLoan(EngineLoan&& other) noexcept;
    EngineLoan& operator=(EngineLoan&&) = delete;
    ~EngineLoan();

    /// Call it first, on the thread that plays. It stops the engines that make room for these.
    /// Without a `transcript` it is a trial. Both arguments must outlive the loan.
    void begin(const Cancellation& cancellation, Transcript* transcript);

    /// Prepares the engine that was kept for this seat. Returns null if there is none, or if it
    /// fails, which counts as no fault.
    RunningEngine* reuse(Seat seat, const Preparation& prepare);

    /// Starts the seat's engine and prepares it. If that fails and idle engines may be to blame, it
    /// stops them and tries again, and on success keeps fewer from then on. Throws as `prepare` and
    /// `start_engine` do, and `find` then returns any engine that failed.
    RunningEngine& start(Seat seat, std::uint64_t seed, const Preparation& prepare);

    /// The engine that is running for this seat, or null.
    RunningEngine* find(Seat seat) const;

    /// Both do nothing if none is running. `quit` first asks the engine to end.
    void quit(Seat seat);
    void kill(Seat seat);

    /// Whether the seat's fault came from a lack of memory for which idle engines may be to blame.
    /// If so, fewer are kept from now on, so that it soon stops being an excuse.
    bool excuses(Seat seat, std::string_view fault);

private:
    friend class EnginePool;

    EngineLoan(EnginePool& pool, const EnginePool::Seats& seats, int slot);

    RunningEngine& start_once(Seat seat, std::uint64_t seed, const Preparation& prepare);
    bool tells_of_lack_of_memory(Seat seat, std::string_view fault) const;

    EnginePool* pool_;
    int slot_;
    PerSeat<EnginePool::Place*> places_{};
    PerSeat<std::vector<std::string>> setups_; ///< Those that are wanted, if they may change.
    EnginePool::Places leaving_;
    std::size_t pool_size_ = 0; ///< With these engines, and without those that make room for them.
    bool is_trial_ = false;
};

} // namespace hexarena
