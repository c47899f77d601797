#include <algorithm>
#include <array>
#include <utility>

#include "lib/base/core/ascii.hpp"
#include "lib/engines/engine_pool.hpp"
#include "lib/engines/program.hpp"

namespace hexarena {

EngineLoan::EngineLoan(EnginePool& pool, const EnginePool::Seats& seats, int slot)
    : pool_(&pool), slot_(slot) {
    for (const Seat seat : both_seats) {
        if (seats[seat] != nullptr && seats[seat]->changes_setup) {
            setups_[seat] = seats[seat]->engine.setup;
        }
    }
}

EngineLoan::EngineLoan(EngineLoan&& other) noexcept
    : pool_(other.pool_), slot_(other.slot_), places_(std::exchange(other.places_, {})),
      setups_(std::move(other.setups_)), leaving_(std::exchange(other.leaving_, {})),
      pool_size_(other.pool_size_), is_trial_(other.is_trial_) {}

EngineLoan::~EngineLoan() {
    pool_->stop(leaving_);
    for (EnginePool::Place* place : places_.values) {
        if (place != nullptr) {
            pool_->give_back(*place);
        }
    }
}

void EngineLoan::begin(const Cancellation& cancellation, Transcript* transcript) {
    is_trial_ = transcript == nullptr;
    for (EnginePool::Place* place : leaving_) {
        place->cancellation->follow(cancellation);
        place->transcript.forward_to(transcript);
    }
    pool_->stop(std::exchange(leaving_, {}));
    for (EnginePool::Place* place : places_.values) {
        if (place != nullptr) {
            (place->cancellation ? *place->cancellation : place->cancellation.emplace())
                .follow(cancellation);
            place->transcript.forward_to(transcript);
        }
    }
}

RunningEngine* EngineLoan::reuse(Seat seat, const Preparation& prepare) {
    EnginePool::Place& place = *places_[seat];
    EngineSpec& spec = place.entrant.engine;
    const bool has_new_setup = place.entrant.changes_setup && spec.setup != setups_[seat];
    if (has_new_setup) {
        const std::scoped_lock lock(pool_->mutex_);
        spec.setup = setups_[seat];
    }
    try {
        if (place.engine && has_new_setup) {
            place.engine->change_setup(with_slot(spec, slot_).setup);
        }
        if (place.engine) {
            prepare(*place.engine);
        }
    } catch (const PlayerFault&) {
        kill(seat);
    }
    return find(seat);
}

RunningEngine& EngineLoan::start(Seat seat, std::uint64_t seed, const Preparation& prepare) {
    try {
        return start_once(seat, seed, prepare);
    } catch (const PlayerFault& fault) {
        const bool is_suspect =
            (pool_->limits_.is_large_field && fault.reason() == Reason::crash) ||
            tells_of_lack_of_memory(seat, fault.what());
        if (!is_suspect || pool_size_ <= pool_->least_size()) {
            throw;
        }
    }
    kill(seat);
    ++pool_->retries_;
    const auto end_retry = [](EnginePool* pool) { --pool->retries_; };
    const std::unique_ptr<EnginePool, decltype(end_retry)> retry(pool_, end_retry);
    pool_->stop_idle();
    const std::size_t size_that_failed = std::exchange(pool_size_, 0);
    RunningEngine& engine = start_once(seat, seed, prepare);
    // One place more is left free, since engines grow once they play.
    pool_->shrink_to(size_that_failed - 2);
    return engine;
}

RunningEngine* EngineLoan::find(Seat seat) const {
    return places_[seat] != nullptr ? places_[seat]->engine.get() : nullptr;
}

void EngineLoan::quit(Seat seat) {
    if (RunningEngine* engine = find(seat)) {
        engine->quit();
        kill(seat);
    }
}

void EngineLoan::kill(Seat seat) {
    if (places_[seat] != nullptr) {
        places_[seat]->engine.reset();
    }
}

bool EngineLoan::excuses(Seat seat, std::string_view fault) {
    if (pool_size_ <= pool_->least_size() || !tells_of_lack_of_memory(seat, fault)) {
        return false;
    }
    pool_->shrink_to(std::min(pool_size_ / 2, pool_->limits_.usual_size));
    return true;
}

RunningEngine& EngineLoan::start_once(Seat seat, std::uint64_t seed, const Preparation& prepare) {
    EnginePool::Place& place = *places_[seat];
    GuardPool& guards =
        pool_->limits_.binds_to_slots && !is_trial_ ? pool_->guards_[slot_] : pool_->guards_.back();
    const Deadline stopwatch(forever);
    const EngineSpec spec = with_slot(place.entrant.engine, slot_);
    place.engine = start_engine(place.entrant.restart ? with_python_seeded(spec) : spec, seed,
                                &*place.cancellation, &place.transcript, &guards);
    prepare(*place.engine);
    const std::scoped_lock lock(pool_->mutex_);
    pool_->time_in_starts_ += stopwatch.elapsed();
    ++pool_->starts_;
    return *place.engine;
}

/// Nothing but its own words tells that an engine found a GPU full. An engine that has a limit of
/// its own has probably met that.
bool EngineLoan::tells_of_lack_of_memory(Seat seat, std::string_view fault) const {
    RunningEngine* engine = find(seat);
    if (engine == nullptr || engine->spec().launch.memory_megabytes > 0 ||
        engine->spec().launch.confinement.ram_megabytes > 0) {
        return false;
    }
    constexpr std::array<std::string_view, 7> signs{
        "out of memory", "outofmemory",       "out_of_memory",     "alloc_failed",
        "bad_alloc",     "resourceexhausted", "resource_exhausted"};
    const std::string words = to_lower(std::string(fault) + engine->error_tail());
    return std::ranges::any_of(signs, [&](auto sign) { return words.find(sign) != words.npos; });
}

} // namespace hexarena
