#include "lib/engines/engine_pool.hpp"

#include <algorithm>
#include <tuple>

#include "lib/base/os/memory.hpp"

namespace hexarena {
namespace {

bool needs_second_copy(const EnginePool::Seats& seats, Seat seat) {
    return seat == Seat::second && seats[Seat::first] != nullptr &&
           *seats[Seat::first] == *seats[Seat::second];
}

bool can_serve_as(const Entrant& running, const Entrant& wanted) {
    if (!wanted.changes_setup) {
        return running == wanted;
    }
    Entrant changed = running;
    changed.engine.setup = wanted.engine.setup;
    return changed == wanted;
}

/// How many of the seats count towards the limit of this one's engine.
std::ptrdiff_t seats_of_engine(const EnginePool::Seats& seats, Seat seat) {
    const Entrant* rival = seats[other(seat)];
    return rival != nullptr && rival->instance_name() == seats[seat]->instance_name() ? 2 : 1;
}

std::ptrdiff_t instances_allowed(const EnginePool::Seats& seats, Seat seat) {
    return std::max<std::ptrdiff_t>(seats[seat]->most_instances, seats_of_engine(seats, seat));
}

/// After how many slots an engine's `{slot}` has the same values again.
int slot_period(const EngineSpec& engine, const PoolLimits& limits) {
    const EngineSpec first = with_slot(engine, 0);
    int period = limits.binds_to_slots ? limits.slots : 1;
    while (period < limits.slots && with_slot(engine, period) != first) {
        ++period;
    }
    return period;
}

} // namespace

bool EnginePool::Place::serves(const Seats& seats, Seat seat, int game_slot) const {
    return (slot - game_slot) % period == 0 && can_serve_as(entrant, *seats[seat]) &&
           is_second_copy == needs_second_copy(seats, seat);
}

EnginePool::EnginePool(const PoolLimits& limits)
    : limits_(limits), guards_(limits.binds_to_slots ? limits.slots + 1 : 1),
      size_that_fits_(limits.largest_size) {}

std::optional<EnginePool::Demand> EnginePool::demand(const Seats& seats, int slot) const {
    const std::scoped_lock lock(mutex_);
    if (must_wait(seats)) {
        return std::nullopt;
    }
    Demand demand;
    for (const Seat seat : both_seats) {
        if (seats[seat] == nullptr || seats[seat]->restart) {
            continue;
        }
        const auto found = places_.find(seats[seat]->instance_name());
        if (found == places_.end()) {
            ++demand.starts;
            continue;
        }
        const auto has_one = [&](State state) {
            return std::ranges::any_of(found->second, [&](const Place& place) {
                return place.state == state && place.serves(seats, seat, slot);
            });
        };
        if (!has_one(State::idle)) {
            ++demand.starts;
            ++demand.copies;
            demand.could_wait = demand.could_wait || has_one(State::lent);
        }
    }
    return demand;
}

std::optional<EngineLoan> EnginePool::lend(const Seats& seats, int slot, const Forecast& forecast) {
    // It is made first, because destroying a loan takes the lock.
    EngineLoan loan(*this, seats, slot);
    const std::scoped_lock lock(mutex_);
    if (must_wait(seats)) {
        return std::nullopt;
    }
    for (const Seat seat : both_seats) {
        if (Place* place = seats[seat] != nullptr ? find_idle(seats, seat, slot) : nullptr) {
            place->state = State::lent;
            place->slot = slot;
            ++busy_;
            loan.places_[seat] = place;
        }
    }
    for (const Seat seat : both_seats) {
        if (seats[seat] != nullptr && loan.places_[seat] == nullptr) {
            loan.places_[seat] = add_place(seats, seat, slot, loan.leaving_);
        }
    }
    make_room(forecast, loan.leaving_);
    loan.pool_size_ = size_;
    return loan;
}

void EnginePool::stop_idle() {
    // A second caller must not go on while the engines are still ending.
    const std::scoped_lock one_at_a_time(stopping_idle_);
    Places leaving;
    {
        const std::scoped_lock lock(mutex_);
        for (auto& [name, places] : places_) {
            for (Place& place : places) {
                if (place.state == State::idle) {
                    evict(place, leaving);
                }
            }
        }
    }
    stop(leaving);
}

Seconds EnginePool::start_time() const {
    const std::scoped_lock lock(mutex_);
    return time_in_starts_ / std::max(starts_, 1);
}

/// A game takes all its processes at once, so two games never wait for each other.
bool EnginePool::must_wait(const Seats& seats) const {
    std::size_t wanted = 0;
    for (const Seat seat : both_seats) {
        wanted += seats[seat] != nullptr ? 1 : 0;
        if (seats[seat] == nullptr || seats[seat]->most_instances == 0) {
            continue;
        }
        const auto found = places_.find(seats[seat]->instance_name());
        const auto is_busy = [](const Place& place) { return place.state != State::idle; };
        if (found != places_.end() &&
            std::ranges::count_if(found->second, is_busy) + seats_of_engine(seats, seat) >
                instances_allowed(seats, seat)) {
            return true;
        }
    }
    return limits_.is_size_strict && busy_ + wanted > limits_.largest_size;
}

/// Prefers the process that the slot had last.
EnginePool::Place* EnginePool::find_idle(const Seats& seats, Seat seat, int slot) {
    Place* best = nullptr;
    for (Place& place : places_[seats[seat]->instance_name()]) {
        if (place.state == State::idle && (best == nullptr || place.slot == slot) &&
            place.serves(seats, seat, slot)) {
            best = &place;
        }
    }
    return best;
}

/// The new process replaces an idle one that is an earlier version of the engine, and any that
/// would exceed the engine's limit.
EnginePool::Place* EnginePool::add_place(const Seats& seats, Seat seat, int slot, Places& leaving) {
    const Entrant& entrant = *seats[seat];
    std::list<Place>& places = places_[entrant.instance_name()];
    const auto outdated = std::ranges::find_if(places, [&](const Place& place) {
        return place.state == State::idle && place.entrant.engine.name == entrant.engine.name &&
               !can_serve_as(place.entrant, entrant);
    });
    if (outdated != places.end()) {
        evict(*outdated, leaving);
    }
    const auto stays = [&](const Place& place) { return std::ranges::count(leaving, &place) == 0; };
    for (Place& place : places) {
        if (entrant.most_instances > 0 && place.state == State::idle &&
            std::ranges::count_if(places, stays) >= instances_allowed(seats, seat)) {
            evict(place, leaving);
        }
    }
    ++size_;
    ++busy_;
    return &places.emplace_back(Place{.entrant = entrant,
                                      .is_second_copy = needs_second_copy(seats, seat),
                                      .period = slot_period(entrant.engine, limits_),
                                      .slot = slot});
}

void EnginePool::make_room(const Forecast& forecast, Places& leaving) {
    // Under a strict limit, the engines that other threads are still stopping take room too.
    std::size_t size = size_;
    if (limits_.is_size_strict) {
        size = 0;
        for (const auto& [name, places] : places_) {
            size += places.size();
        }
        size -= leaving.size();
    }
    const std::size_t allowed = size_allowed();
    if (size <= allowed) {
        return;
    }
    std::map<std::string, std::ptrdiff_t> urgency;
    for (std::string& name : forecast ? forecast() : std::vector<std::string>()) {
        urgency.try_emplace(std::move(name), PTRDIFF_MAX - std::ssize(urgency));
    }
    std::vector<std::tuple<std::ptrdiff_t, std::uint64_t, Place*>> idle;
    for (auto& [name, places] : places_) {
        for (Place& place : places) {
            if (place.state == State::idle) {
                idle.emplace_back(urgency[name], place.last_use, &place);
            }
        }
    }
    std::ranges::sort(idle);
    idle.resize(std::min(idle.size(), size - allowed));
    for (const auto& [need, last_use, place] : idle) {
        evict(*place, leaving);
    }
}

/// While memory is short, the pool gets smaller by one engine at each look. It does not grow again.
std::size_t EnginePool::size_allowed() {
    if (retries_ > 0) {
        return std::min(least_size(), size_that_fits_);
    }
    if (std::min(size_, size_that_fits_) <= limits_.usual_size) {
        return size_that_fits_;
    }
    constexpr std::chrono::milliseconds interval{20};
    const auto now = std::chrono::steady_clock::now();
    if (now - memory_checked_ > interval) {
        memory_checked_ = now;
        if (free_share_of_memory() < 0.25) {
            size_that_fits_ = std::min(size_that_fits_, size_ - 1);
        }
    }
    return size_that_fits_;
}

void EnginePool::evict(Place& place, Places& leaving) {
    place.state = State::leaving;
    --size_;
    ++busy_;
    leaving.push_back(&place);
}

/// They share one grace period, so that stopping takes no longer with many engines.
void EnginePool::stop(const Places& leaving) {
    for (Place* place : leaving) {
        place->engine->begin_to_quit();
    }
    const Deadline grace(RunningEngine::grace_to_end);
    for (Place* place : leaving) {
        place->engine->await_end(grace.limit() - grace.elapsed());
        place->engine.reset();
        const std::scoped_lock lock(mutex_);
        remove(*place);
    }
}

void EnginePool::give_back(Place& place) {
    place.transcript.forward_to(nullptr);
    const std::scoped_lock lock(mutex_);
    if (place.engine) {
        place.state = State::idle;
        place.last_use = ++uses_;
        --busy_;
    } else {
        --size_;
        remove(place);
    }
}

void EnginePool::remove(const Place& place) {
    --busy_;
    const auto found = places_.find(place.entrant.instance_name());
    found->second.remove_if([&](const Place& one) { return &one == &place; });
    if (found->second.empty()) {
        places_.erase(found);
    }
}

void EnginePool::shrink_to(std::size_t size) {
    const std::scoped_lock lock(mutex_);
    size_that_fits_ = std::min(size_that_fits_, std::max(size, least_size()));
}

} // namespace hexarena
