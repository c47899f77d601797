#include "lib/schedule/schedule.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace hexarena {

Schedule::Schedule(Ledger ledger, const FormatSettings& settings)
    : ledger_(std::move(ledger)), system_(make_pairing_system(settings)) {}

std::vector<int> Schedule::replan() {
    plan_ = system_->plan(ledger_);
    const int known = static_cast<int>(ledger_.matches().size());
    std::vector<int> lengths(known + plan_.encounters.size());
    for (const Encounter& encounter : plan_.encounters) {
        lengths[ledger_.add(encounter)] = encounter.length;
    }

    std::vector<int> changed;
    std::int64_t left = plan_.games_to_come;
    cursors_.resize(ledger_.matches().size());
    queue_.clear();
    for (int index = 0; index < std::ssize(cursors_); ++index) {
        Match& match = ledger_.match(index);
        if (std::exchange(match.length, lengths[index]) != lengths[index] || index >= known) {
            changed.push_back(index);
        }
        if (const int open = ledger_.open_games(match); open > 0) {
            left += open;
            enqueue(index);
        }
    }
    games_left_ =
        static_cast<int>(std::min<std::int64_t>(left, std::numeric_limits<int>::max() / 2));
    return changed;
}

std::optional<Fixture> Schedule::next() {
    while (!queue_.empty()) {
        const int index = std::get<2>(queue_.extract(queue_.begin()).value());
        const Fixture fixture{index, cursors_[index]++};
        enqueue(index);
        if (wants(fixture)) {
            return fixture;
        }
    }
    return std::nullopt;
}

bool Schedule::wants(Fixture fixture) const {
    const Match& match = ledger_.matches()[fixture.match];
    return fixture.number < match.length && match.score(fixture.number) == GameScore::unplayed;
}

void Schedule::record(Fixture fixture, std::optional<Seat> winner) {
    ledger_.match(fixture.match).record(fixture.number, winner);
}

int Schedule::games_played() const {
    int played = 0;
    for (const Match& match : ledger_.matches()) {
        played += match.played();
    }
    return played;
}

void Schedule::enqueue(int match) {
    const Match& entry = ledger_.matches()[match];
    int& cursor = cursors_[match];
    while (entry.score(cursor) != GameScore::unplayed) {
        ++cursor;
    }
    if (cursor < entry.length) {
        queue_.emplace(entry.stage, cursor / 2, match);
    }
}

} // namespace hexarena
