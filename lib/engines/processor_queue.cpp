#include "lib/engines/processor_queue.hpp"

namespace hexarena {

Choice ProcessorQueue::choose(RunningEngine& engine, const Turn& turn,
                              const Cancellation& cancellation) {
    const double taken = take(engine.spec().name, cancellation);
    try {
        Choice choice = engine.choose(turn);
        give_back(taken, engine);
        return choice;
    } catch (...) {
        give_back(taken, engine);
        throw;
    }
}

double ProcessorQueue::take(const std::string& engine, const Cancellation& cancellation) {
    constexpr double negligible = 0.2;
    // A need is measured only roughly, and no processor should be idle for that.
    constexpr double tolerance = 0.5;
    std::unique_lock lock(mutex_);
    const double need = needs_[engine];
    if (need < negligible) {
        return 0;
    }
    const auto place = waiting_.insert(waiting_.end(), need);
    const auto has_room = [&] {
        return place == waiting_.begin() && taken_ + need <= processors_ + tolerance;
    };
    bool is_cancelled = false;
    while (!is_cancelled && !changed_.wait_for(lock, Seconds(0.05), has_room)) {
        is_cancelled = cancellation.is_triggered();
    }
    waiting_.erase(place);
    changed_.notify_all();
    if (is_cancelled) {
        throw Cancelled();
    }
    taken_ += need;
    return need;
}

void ProcessorQueue::give_back(double taken, RunningEngine& engine) {
    const std::scoped_lock lock(mutex_);
    needs_[engine.spec().name] = std::min(engine.processors_wanted(), processors_);
    if (taken > 0) {
        taken_ -= taken;
        changed_.notify_all();
    }
}

} // namespace hexarena
