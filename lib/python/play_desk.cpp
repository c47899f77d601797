#include "lib/python/play_desk.hpp"

#include <algorithm>
#include <utility>

namespace hexarena {

void Desk::enter(GameId game) {
    const std::scoped_lock lock(mutex_);
    ++entered_[game];
    note_change();
}

void Desk::leave(GameId game) {
    const std::scoped_lock lock(mutex_);
    if (--entered_[game] == 0) {
        entered_.erase(game);
        late_.erase(game);
        note_change();
    }
}

void Desk::hand_in(Errand& errand, const Cancellation& cancellation) {
    std::unique_lock lock(mutex_);
    waiting_[errand.game_] = &errand;
    late_.erase(errand.game_);
    note_change();
    while (!errand.done_.wait_for(lock, Seconds(0.05), [&] { return errand.is_done_; })) {
        if (!errand.is_taken_ && cancellation.is_triggered()) {
            waiting_.erase(errand.game_);
            throw Cancelled();
        }
    }
}

void Desk::expect(std::optional<std::size_t> games) {
    const std::scoped_lock lock(mutex_);
    expected_ = games;
    if (is_ready()) {
        changed_.notify_one();
    }
}

void Desk::ring() {
    const std::scoped_lock lock(mutex_);
    has_rung_ = true;
    changed_.notify_one();
}

void Desk::serve(Seconds timeout,
                 const std::function<void(const std::function<void()>&)>& with_gil) {
    const std::vector<Batch> batches = take(timeout);
    auto next = batches.begin();
    if (next == batches.end()) {
        return;
    }
    try {
        with_gil([&] {
            for (; next != batches.end(); ++next) {
                next->front()->carry_out(*next);
                hand_back(*next, true);
            }
        });
    } catch (...) {
        std::for_each(next, batches.end(), [this](const Batch& rest) { hand_back(rest, false); });
        throw;
    }
}

bool Desk::have_all_begun() const {
    return entered_.size() >= std::min(games_at_once_, expected_.value_or(games_at_once_));
}

bool Desk::is_ready() const {
    return !waiting_.empty() && (!gathers_ || (waiting_.size() + late_.size() == entered_.size() &&
                                               (!awaits_beginnings_ || have_all_begun())));
}

void Desk::note_change() {
    last_change_ = std::chrono::steady_clock::now();
    awaits_beginnings_ |= entered_.size() >= games_at_once_;
    if (is_ready()) {
        changed_.notify_one();
    }
}

std::vector<Desk::Batch> Desk::take(Seconds timeout) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, timeout, [this] { return is_ready() || has_rung_; });
    has_rung_ = false;
    if (!is_ready() && !waiting_.empty() &&
        std::chrono::steady_clock::now() - last_change_ > patience) {
        awaits_beginnings_ &= have_all_begun();
        for (const auto& [game, players] : entered_) {
            if (!waiting_.contains(game)) {
                late_.insert(game);
            }
        }
    }
    std::vector<Batch> batches = is_ready() ? choose_batches() : std::vector<Batch>();
    for (const Batch& batch : batches) {
        for (Errand* errand : batch) {
            errand->is_taken_ = true;
        }
    }
    return batches;
}

/// Single errands come first, since their games may then join a batch. After them comes only the
/// batch that has waited most, since its games may then join another.
std::vector<Desk::Batch> Desk::choose_batches() {
    std::vector<Batch> singles;
    for (const auto& [game, errand] : waiting_) {
        if (errand->batch_.empty()) {
            singles.push_back({errand});
        }
    }
    if (!singles.empty()) {
        return singles;
    }
    std::map<std::string_view, std::pair<std::size_t, Batch>> batches;
    for (const auto& [game, errand] : waiting_) {
        auto& [rounds_waited, batch] = batches[errand->batch_];
        rounds_waited += errand->rounds_waited_++;
        batch.push_back(errand);
    }
    const auto rounds_waited = [](const auto& named) { return named.second.first; };
    return {std::ranges::max_element(batches, {}, rounds_waited)->second.second};
}

void Desk::hand_back(const Batch& batch, bool is_done) {
    const std::scoped_lock lock(mutex_);
    last_change_ = std::chrono::steady_clock::now();
    for (Errand* errand : batch) {
        errand->is_taken_ = false;
        if (is_done) {
            waiting_.erase(errand->game_);
            errand->is_done_ = true;
            errand->done_.notify_one();
        }
    }
}

} // namespace hexarena
